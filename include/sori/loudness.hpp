#pragma once

#include <limits>
#include <memory>
#include <span>

#include "sori/audio_info.hpp"
#include "sori/export.h"
#include "sori/result.hpp"

namespace sori {

class LoudnessProbe;
class R128;

/// Loudness by EBU R128 and ITU-R BS.1770. Silence reads minus infinity.
struct Loudness {
  static constexpr double kSilence = -std::numeric_limits<double>::infinity();

  /// Of the last 400 ms.
  double momentary_lufs = kSilence;
  /// Of the last 3 s.
  double short_term_lufs = kSilence;
  /// Of everything so far, gated. Audio too short to gate, up to 400 ms, is measured whole.
  double integrated_lufs = kSilence;
  /// How far the short-term loudness has varied, by EBU Tech 3342.
  double range_lu = 0;
  /// The highest level so far, between the samples included.
  double true_peak_db = kSilence;
};

/// Measures a bus, after its effects and volume, for as long as it lives: see Engine::loudness_meter. It misses
/// nothing, however seldom it is read. Any thread. It may outlive its engine.
class SORI_API LoudnessMeter {
 public:
  /// One that measures nothing, and reads as silence.
  LoudnessMeter() = default;

  /// Up to the frame that the player hears.
  Loudness read();
  /// Starts afresh from that frame.
  void reset();

 private:
  friend class Engine;
  explicit LoudnessMeter(std::shared_ptr<LoudnessProbe> probe) : probe_(std::move(probe)) {}

  std::shared_ptr<LoudnessProbe> probe_;
};

/// Measures audio that is not in an engine, such as a file's. One thread at a time.
class SORI_API LoudnessAnalyzer {
 public:
  /// For audio of this rate, channels and speakers.
  static Result<LoudnessAnalyzer> make(const AudioInfo& audio);

  /// Takes the next interleaved frames.
  void add(std::span<const float> samples);
  Loudness read() const;

 private:
  using Meter = std::unique_ptr<R128, void (*)(R128*)>;
  explicit LoudnessAnalyzer(Meter meter) : meter_(std::move(meter)) {}

  Meter meter_;
};

}  // namespace sori
