#pragma once

#include <span>
#include <vector>

#include "dsp/feedback_network.hpp"
#include "effects/changeover.hpp"
#include "effects/delay_line.hpp"

namespace sori::fx {

/// What decides a reverb's tail. Times are seconds.
struct Acoustics {
  float decay = 0;
  float pre_delay = 0;
  float damping = 0;
  float size = 0;

  bool operator==(const Acoustics&) const = default;
};

/// Turns some channels into sixteen uncorrelated reverb tails, each with their mean power. Three steps of delays and
/// scattering make 4096 echoes of the input, which enter a feedback delay network. Its matrix turns slowly, so that no
/// mode stays in place long enough to ring; unlike moving the delays, that loses no energy and no treble.
class ReverbNetwork {
 public:
  static constexpr float kLongestPreDelay = 0.5F;

  /// About how long all its lines are together.
  static double seconds_held(int max_inputs);

  void allocate(float rate, int max_inputs);
  void restart(const Acoustics& acoustics);
  /// The tails stay valid until the next call.
  const PerLine<Row>& process(std::span<const float* const> inputs, const Acoustics& acoustics);

  /// The most frames that sound can spend inside unheard.
  int longest_gap() const;

 private:
  // Delays are read at four places on the way: after the inputs, after each of two scatterings, and in the loop.
  enum Stage : int { kEntry, kFirst, kSecond, kLoop, kStages };

  struct Dimensions {
    int pre_delay = 0;
    int mean_length = 0;
    bool operator==(const Dimensions&) const = default;
  };
  using Ages = std::array<PerLine<int>, kStages>;

  static Ages ages_of(Dimensions dimensions);
  Dimensions dimensions_of(const Acoustics& acoustics) const;
  void tune(const Acoustics& acoustics);
  void turn();
  PerLine<const float*> read(Stage stage, std::size_t line_count);
  PerLine<float*> heads(Stage stage);

  float rate_ = 0;
  std::array<std::vector<DelayLine>, kStages> lines_;
  Changeover<Dimensions> dimensions_;
  Ages old_ages_{};
  Ages ages_{};
  Acoustics tuned_;
  std::array<Absorber, kMaxChannels> entries_{};
  PerLine<Absorber> absorbers_{};
  std::array<Rotation, kNetworkLines / 2> rotations_{};
  // The cosine and sine of each rotation's step per block.
  std::array<std::array<float, 2>, kNetworkLines / 2> turns_{};
  PerLine<Row> crossfaded_{};
  PerLine<Row> tails_{};
};

}  // namespace sori::fx
