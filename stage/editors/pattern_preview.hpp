#pragma once

#include <string>

#include "sori/handles.hpp"
#include "stage/units/route.hpp"

namespace sori {
class Engine;
}

namespace sori::stage {

/// Carries a looped sound along a route.
class PatternPreview {
 public:
  explicit PatternPreview(Engine& audio) : audio_(audio) {}

  /// A failure keeps the old sound.
  Result<> choose_sound(const std::string& path);
  const std::string& sound_path() const { return sound_path_; }

  /// From time 0. It goes on at the last waypoint until it is stopped.
  void play(const Route& route);
  void stop();
  void update(const Route& route, Seconds step);

  bool is_playing() const { return is_playing_; }
  Seconds time() const { return time_; }

 private:
  void start_voice();

  Engine& audio_;
  Emitter emitter_;
  Sound sound_;
  std::string sound_path_;
  Voice voice_;
  bool is_playing_ = false;
  Seconds time_{0};
};

}  // namespace sori::stage
