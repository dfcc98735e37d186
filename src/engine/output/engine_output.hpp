#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "device/fader.hpp"
#include "device/supervisor.hpp"
#include "engine/core.hpp"
#include "engine/output/song_clock.hpp"

namespace sori {

/// Where an engine's mix goes, and when it is heard. The engine calls it from any thread, without its own lock.
/// With manual or offline output, the player is taken to have heard exactly what has been rendered.
class EngineOutput {
 public:
  /// The rest of the core is ready, and may be pulled from at once.
  explicit EngineOutput(EngineCore& core);
  EngineOutput(const EngineOutput&) = delete;
  EngineOutput& operator=(const EngineOutput&) = delete;

  int channels() const { return playout_.channels; }
  /// The engine frame that the player hears now.
  Frame heard_frame() const { return static_cast<Frame>(heard()); }
  double heard() const {
    return supervisor_ ? playout_.heard().frame_at(playout_.clock().now())
                       : static_cast<double>(core_.renderer.delivered());
  }
  /// The same for a moment of the recent past or the near future.
  double heard_at(HostTime moment) const;
  /// How many frames song time is ahead of that heard frame. See HeardClock::set_anticipation.
  double anticipation_at(double frame) const { return playout_.heard().anticipation_at(frame); }
  HostTime time_of(Frame frame) const;
  /// How far the mixer may get between a caller reading its frontier and that caller's command arriving.
  Frame lead() const;
  std::uint64_t underruns() const { return playout_.underruns; }
  /// What the output does to the mix besides the master volume: 0 while muted for want of focus.
  float gain() const { return playout_.muted ? 0 : 1; }
  /// Notifications about devices and beats.
  std::optional<Notification> poll();

  void render(std::span<float> out);
  void suspend();
  void resume();
  bool is_suspended() const { return playout_.suspended; }
  void set_focused(bool focused) { playout_.muted = !focused && core_.config.mute_on_focus_loss; }
  Devices& devices() { return board_; }
  EngineSongClock& song_clock() { return song_clock_; }

 private:
  void pull_offline(std::span<float> out);

  EngineCore& core_;
  std::shared_ptr<Backend> backend_;
  Playout playout_;
  DeviceBoard board_;
  EngineSongClock song_clock_;
  /// For manual and offline output.
  Fader fader_;
  /// For the others.
  std::unique_ptr<Supervisor> supervisor_;
};

}  // namespace sori
