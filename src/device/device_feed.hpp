#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>

#include "device/fader.hpp"
#include "device/playout.hpp"
#include "device/rate_converter.hpp"
#include "sori/backend.hpp"

namespace sori {

/// What one stream plays: the mix at the device's rate, faded in and out, with its timing told to the heard clock.
class DeviceFeed final : public StreamSource {
 public:
  DeviceFeed(Playout& playout, const StreamRequest& request, std::function<void()> on_failure);

  void render(std::span<float> out, HostTime heard_at) override;
  void fail() override;

  /// Fades out, and then leaves the mix alone.
  void finish() { finishing_ = true; }

  bool has_started() const { return started_; }
  bool has_finished() const { return finished_; }
  bool has_failed() const { return failed_; }
  /// When the device last asked for frames, or else when it was opened.
  HostTime last_call() const { return last_call_; }
  /// When the last frame that it was given from the mix is heard.
  HostTime heard_until() const { return heard_until_; }

 private:
  void play(Playout::Turn& turn, std::span<float> out, HostTime heard_at, HostTime now);
  double next_frame(const Playout::Turn& turn) const;
  void count_underrun(HostTime now);

  Playout& playout_;
  const std::uint64_t puller_;
  const int rate_;
  const int channels_;
  std::function<void()> on_failure_;

  std::atomic<bool> finishing_{false};
  std::atomic<bool> started_{false};
  std::atomic<bool> finished_{false};
  std::atomic<bool> failed_{false};
  std::atomic<HostTime> last_call_;
  std::atomic<HostTime> heard_until_;

  // These belong to the audio thread.
  std::unique_ptr<RateConverter> converter_;
  Fader fader_;
  /// Whether the device has been given nothing but the mix since the last report.
  bool unbroken_ = false;
  Seconds delay_{0};
  double burst_ = 0;
  HostTime next_underrun_ = HostTime::min();
};

}  // namespace sori
