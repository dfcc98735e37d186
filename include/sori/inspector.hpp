#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sori/export.h"
#include "sori/fate.hpp"
#include "sori/handles.hpp"
#include "sori/sound.hpp"
#include "sori/units.hpp"
#include "sori/voice.hpp"

namespace sori {

class Engine;

struct BusStatus {
  Bus bus;
  std::string name;
  /// Empty for "master".
  Bus parent;
  /// What the snapshots that are on multiply its volume by, once their fades are over.
  float snapshot_volume = 1;
};

struct SoundStatus {
  /// Empty if it was loaded without one.
  std::string id;
  /// Its first file, as it was given. Empty if it came from memory.
  std::string file;
  LoadState state = LoadState::kUnloaded;
  /// Where it plays unless a play says otherwise.
  Bus bus;
};

struct TagStatus {
  Tag tag;
  std::string name;
  int sounds = 0;
};

struct ParameterStatus {
  std::string name;
  /// The global value, as last set.
  double value = 0;
  /// From the lowest point of its curves to the highest.
  double low = 0;
  double high = 0;
  /// False if it was set, but no sound follows it: often a misspelling.
  bool has_curves = false;
};

struct SwitchStatus {
  std::string name;
  /// As last set. Empty until then.
  std::string value;
  /// Those of all sounds, in order of name. None if it was set, but no sound asks it.
  std::vector<std::string> cases;
};

struct SnapshotStatus {
  std::string name;
  /// By start_snapshot, or by the present scene.
  bool on = false;
};

struct SceneStatus {
  std::string name;
  /// It is the one last entered.
  bool current = false;
};

struct VoiceStatus {
  Voice voice;
  /// Empty for a queue or a generator, and once the sound is unloaded.
  Sound sound;
  Bus bus;
  VoiceState state = VoiceState::kPending;
  Fate fate = Fate::kScheduled;
  /// In seconds of its clip.
  Seconds position{0};
  /// How loud it is heard, as a gain on its audio: all volumes and fades, curves, overlap, ducking, snapshots, distance
  /// and occlusion, but not filters, effects or sends. Layers add by power. It is 0 while the voice is not mixed, and
  /// is renewed every 1,024 frames.
  float gain = 0;
};

/// A play that has ended, or that was refused and so never had a voice.
struct PastPlay {
  /// Counts up from 1.
  std::uint64_t number = 0;
  Voice voice;
  /// Empty if there was none, or as for VoiceStatus.
  Sound sound;
  /// kUnknown if it was refused.
  Fate fate = Fate::kUnknown;
  /// The engine frame on which it ended.
  Frame frame = 0;
  /// Why it was refused, fit to show to a person. Otherwise empty.
  std::string refusal;
};

/// Lists what an engine has and does, for a debugger or an editor. It changes nothing, and takes no notification from
/// Engine::poll. Any thread. Sounds and voices are read in pieces, so other threads' calls are not held up.
///
/// It may be destroyed after its engine, but not used.
class SORI_API Inspector {
 public:
  /// From now on, and for as long as it or a copy lives, the mixer notes how loud each voice is.
  explicit Inspector(Engine& engine);

  /// Depth first from "master", and siblings in order of name.
  std::vector<BusStatus> buses() const;
  /// Handles only, so that a bank of any size is cheap to ask again and again. status() has the rest.
  std::vector<Sound> sounds() const;
  /// Nothing for a stale handle.
  std::optional<SoundStatus> status(Sound sound) const;

  // Each of these is in order of name.
  std::vector<TagStatus> tags() const;
  std::vector<ParameterStatus> parameters() const;
  std::vector<SwitchStatus> switches() const;
  std::vector<SnapshotStatus> snapshots() const;
  std::vector<SceneStatus> scenes() const;
  std::vector<std::string> playlists() const;

  /// Every voice that has not stopped. A play with layers is one voice.
  std::vector<VoiceStatus> voices() const;
  /// The plays with a number above `after`, oldest first: pass the last number seen to get only what is new. The engine
  /// remembers the last 16,384 that ended and the last 256 that were refused, whether or not an inspector exists.
  std::vector<PastPlay> past_plays(std::uint64_t after = 0) const;

 private:
  Engine* engine_;
  std::shared_ptr<const void> interest_;
};

}  // namespace sori
