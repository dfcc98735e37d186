#pragma once

#include <array>
#include <memory>
#include <vector>

#include "sori/export.h"
#include "sori/units.hpp"

namespace sori {

class MeterProbe;

/// The longest spectrum and waveform, in frames.
inline constexpr int kMaxMeterFrames = 16'384;

/// How loud a bus is, as linear gains.
struct Levels {
  /// The highest sample of any channel since the last reading. With no audio since, it is the same again.
  float peak = 0;
  /// Over all channels and the last 300 ms.
  float rms = 0;
  int channels = 0;
  std::array<float, kMaxChannels> channel_peak{};
  std::array<float, kMaxChannels> channel_rms{};
};

/// Watches a bus, after its effects and volume, for as long as it lives: see Engine::meter. Each reading ends at the
/// frame that the player hears, and is worked out on the caller's thread. Any thread. It may outlive its engine.
class SORI_API Meter {
 public:
  /// One that watches nothing, and reads as silence.
  Meter() = default;

  Levels levels();

  /// The amplitude in each of `bins` equal steps from 0 Hz up: bin i is at i × rate / (2 × bins), and a sine on it
  /// reads its own amplitude. It spans the last 2 × bins frames, and averages the channels' power. `bins` is held to 8
  /// to kMaxMeterFrames / 2. Powers of two are fastest.
  std::vector<float> spectrum(int bins = 1024);

  /// The amplitude in each of `count` bands of equal musical width, from `low_hz` to `high_hz`. A sine well inside a
  /// band reads its own amplitude, and pink noise reads level. It spans about the last 85 ms.
  /// Empty unless 0 < low_hz < high_hz, and count is 1 to kMaxMeterFrames.
  std::vector<float> bands(int count, float low_hz = 40, float high_hz = 16'000);

  /// The last `frames` samples of one channel, or by default the mean of all. `frames` is held to kMaxMeterFrames.
  std::vector<float> waveform(int frames = 1024, int channel = -1);

 private:
  friend class Engine;
  explicit Meter(std::shared_ptr<MeterProbe> probe) : probe_(std::move(probe)) {}

  std::shared_ptr<MeterProbe> probe_;
};

}  // namespace sori
