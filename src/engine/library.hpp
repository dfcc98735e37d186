#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "assets/clip_store.hpp"
#include "base/name_map.hpp"
#include "mixer/command.hpp"
#include "sori/effect.hpp"
#include "sori/sound.hpp"

namespace sori {

class LayerChooser;
struct EngineCore;

/// How a voice is to loop, before its clip is known.
struct LoopRequest {
  bool on = false;
  int count = 0;
  /// Empty for the clip's own.
  LoopRegion region;

  LoopPath path_in(const AudioInfo& clip) const;
};

struct SoundRecord {
  /// A voice that was played before the sound was ready.
  struct Waiter {
    Voice voice;
    LoopRequest loop;
    Seconds from;
    float pitch;
  };

  /// The one way to change `settings`.
  void configure(const SoundSettings& wanted) {
    settings = wanted;
    shaped = settings.spatial != Spatial{};
  }

  /// Whether a new voice gets its audio at once, and whether that is decoded.
  bool is_playable() const { return clip != nullptr && !withheld; }
  bool is_in_memory() const { return is_playable() && clip->samples != nullptr; }

  ClipPtr clip;
  /// Null unless a bank gives it a design.
  std::shared_ptr<LayerChooser> chooser;
  /// The record outlives the last unload until the mixer has done with its last voice.
  int voices = 0;
  int loads = 0;
  /// Offline, voices learn how a load went only at the next render, so that the mix does not depend on how long it
  /// took.
  bool withheld = false;
  std::uint64_t last_used = 0;
  SoundSettings settings;
  /// Whether `settings.spatial` is not the default, which would take a play a tenth of its time to find out.
  bool shaped = false;
  LoadState state = LoadState::kUnloaded;
  Hold hold = Hold::kAuto;
  Sound handle;
  std::string id;
  /// Empty for a sound that did not come from a file, and so cannot be loaded again.
  FileName file;
  /// While it is loading.
  LoadJob job = 0;
  /// It has places in memory that loading it again would not bring back.
  bool prepared = false;
  /// It is idle because the budget dropped its clip.
  bool evicted = false;
  std::vector<Waiter> waiters;
  /// Those that it has had since it last had no voices, which may be following their curves.
  std::vector<std::shared_ptr<LayerChooser>> old_choosers;
};

/// The sounds of an engine: counted loads, loading in the background, and the memory budget. Callers hold the lock.
class Library {
 public:
  explicit Library(EngineCore& core) : core_(core) {}

  SoundRecord& operator[](std::uint32_t index) { return records_[index]; }
  SoundRecord* find(Sound sound) {
    const bool alive = sound && sound.index < records_.size() && records_[sound.index].handle == sound;
    return alive ? &records_[sound.index] : nullptr;
  }
  const std::vector<SoundRecord>& records() const { return records_; }
  /// By reference, since g++ copies a view in a way that stalls the processor for a tenth of a play.
  Sound find_id(const std::string_view& id) const;
  /// The same, or else the file that has been played by this path.
  Sound find_named(const std::string_view& name);
  /// The audio of the sound that this load would only count again, if that is in memory.
  ClipPtr clip_of(const FileName& file, const LoadOptions& options) const;

  /// Makes room for this many more sounds with ids, if they would more than double its size.
  void expect(std::size_t sounds);
  /// Counts a load of a file, or of a new sound if `file` is empty. `clip` may be null.
  Result<Sound> add(const FileName& file, const LoadOptions& options, ClipPtr clip);
  /// Takes back a load.
  void unload(Sound sound);
  /// Gives a sound an id that no other has, and frees the id or the path that it went by.
  void rename(Sound sound, std::string id);
  /// Makes a sound with one voice go when that does.
  void forget(Sound sound);
  /// Starts loading the sound, unless it is ready or on its way. One that a voice waits for goes first.
  void fetch(SoundRecord& record);

  /// The same for each of a designed sound's files.
  void fetch_all(SoundRecord& record);
  /// The least ready of a sound's files, which stands for the sound.
  const SoundRecord& least_ready(const SoundRecord& record) const;
  /// Either chooser may be null.
  void replace_chooser(SoundRecord& record, std::shared_ptr<LayerChooser> chooser);
  /// Unloads the sounds that hold a design's other files. It may be null.
  void drop_sources(const LayerChooser* chooser);

  /// Fills in what a voice of a ready sound reads.
  void connect(const SoundRecord& record, const SoundRecord::Waiter& voice, VoiceAudio& audio);
  void voice_started(SoundRecord& record, int count = 1) {
    record.voices += count;
    record.last_used = ++uses_;
  }
  void voice_ended(std::uint32_t index);

  /// Gives a sound its audio, and starts the voices that wait for it.
  void set_ready(SoundRecord& record, ClipPtr clip);

  /// Offline, once the loads are done.
  void release_withheld();

  /// Drops idle clips while over the budget.
  void trim();

  /// The files that were played by path, each of which holds one load.
  NameMap<Sound> played_paths;
  /// The effects that each bank file gave, which outlast its unloading.
  NameMap<std::vector<EffectId>> bank_effects;

 private:
  void loaded(Sound sound, Result<ClipPtr> clip);
  /// They get its audio, or fail if it has none.
  void answer_waiters(SoundRecord& record);
  void close(SoundRecord& record);
  void free_if_unused(std::uint32_t index);

  EngineCore& core_;
  // By the sound's index in the GroupBook.
  std::vector<SoundRecord> records_;
  NameMap<Sound> by_id_;
  NameMap<Sound> by_path_;
  std::vector<Sound> withheld_;
  std::uint64_t uses_ = 0;
};

}  // namespace sori
