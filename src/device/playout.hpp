#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "device/mix_source.hpp"
#include "music/heard_clock.hpp"
#include "sori/host_clock.hpp"

namespace sori {

/// The one mix, as the devices and the silent output take turns to pull it, and what they all share.
class Playout {
 public:
  /// The right to pull and to write the heard clock. It is never waited for: whoever finds it taken plays silence.
  class Turn final : public MixSource {
   public:
    /// `puller` comes from new_puller().
    Turn(Playout& playout, std::uint64_t puller);
    ~Turn() override;
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

    explicit operator bool() const { return taken_; }
    /// Whether the frames that were pulled last went to this puller.
    bool follows_on() const { return playout_.last_puller_ == puller_; }
    /// The next engine frame.
    Frame frame() const { return playout_.frame_; }

    void pull(std::span<float> out, int channel_count) override;
    /// Tells the heard clock, and returns by how much the output has slipped.
    Seconds report(const HeardClock::Report& report) { return playout_.heard_.add(report); }

   private:
    Playout& playout_;
    std::uint64_t puller_;
    bool taken_;
  };

  Playout(MixSource& source, HostClock& clock, int rate, int channels);

  int rate() const { return rate_; }
  HostClock& clock() const { return clock_; }
  const HeardClock& heard() const { return heard_; }
  std::uint64_t new_puller() { return ++pullers_; }
  /// Keeps time still for a while, so that nothing goes unheard while a device starts. A new playout does so.
  void wait_for_device();
  /// Puts a calibration offset in force. One thread at a time.
  void set_offset(Seconds offset);

  // What the game has asked for.
  std::atomic<bool> suspended{false};
  std::atomic<bool> muted{false};
  /// How much later than it says the active output is heard.
  std::atomic<Seconds> delay{Seconds(0)};

  /// The silent output leaves the mix alone until then. A device moves it on with each callback.
  std::atomic<HostTime> claimed_until;

  // How the output is doing.
  std::atomic<int> channels;
  std::atomic<Seconds> latency{Seconds(0)};
  /// The most engine frames that one callback has pulled lately.
  std::atomic<Frame> burst{0};
  std::atomic<std::uint64_t> underruns{0};

 private:
  MixSource& source_;
  HostClock& clock_;
  int rate_;
  std::atomic<std::uint64_t> pullers_{0};
  std::atomic<bool> taken_{false};

  // These belong to whoever has the turn.
  HeardClock heard_;
  Frame frame_ = 0;
  std::uint64_t last_puller_ = 0;
};

}  // namespace sori
