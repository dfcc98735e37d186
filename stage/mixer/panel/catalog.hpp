#pragma once

#include <imgui.h>

#include <string>
#include <string_view>
#include <vector>

#include "sori/engine.hpp"
#include "sori/inspector.hpp"

namespace sori::panel {

/// What the engine has, as last read, and the part of it that the filter lets through. Reading a huge bank or crowd
/// takes milliseconds, so the longer a list is, the less often it is read.
class Catalog {
 public:
  struct NamedSound {
    Sound sound;
    std::string name;
  };

  explicit Catalog(Engine& its_engine) : engine(its_engine), inspector(its_engine) {}

  /// Once in each frame that is drawn.
  void update();
  /// Has the next update read everything, after a change that should show at once.
  void expire() { lists_due_ = voices_due_ = 0; }
  /// After `filter` or `tag` has changed.
  void refilter();

  /// Its id, or else its file.
  std::string name(Sound sound) const;
  std::string_view name(Bus bus) const;
  /// Null for a bus that is newer than the last reading.
  const BusStatus* find(Bus bus) const;
  bool is_under(Bus bus, Bus above) const;
  /// Whether the filter lets the sound through.
  bool shows(Sound sound) const;
  int voices_of(Sound sound) const;

  Engine& engine;
  const Inspector inspector;

  ImGuiTextFilter filter;
  /// If it is not empty, only its sounds are shown.
  Tag tag;

  std::vector<BusStatus> buses;
  std::vector<TagStatus> tags;
  std::vector<ParameterStatus> parameters;
  std::vector<SwitchStatus> switches;
  std::vector<SnapshotStatus> snapshots;
  std::vector<SceneStatus> scenes;
  std::vector<std::string> playlists;
  /// In order of name.
  std::vector<NamedSound> sounds;
  std::vector<const NamedSound*> shown_sounds;
  /// Those that are heard come first.
  std::vector<VoiceStatus> shown_voices;

 private:
  void read_lists();
  void read_voices();
  bool is_filtering() const { return filter.IsActive() || tag; }

  double lists_due_ = 0;
  double voices_due_ = 0;
  std::vector<Sound> handles_;
  std::vector<Sound> tagged_;
  // These three are in order of handle, for searching.
  std::vector<const BusStatus*> buses_by_handle_;
  std::vector<Sound> shown_handles_;
  std::vector<Sound> sounding_;
};

}  // namespace sori::panel
