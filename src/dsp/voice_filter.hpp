#pragma once

#include <span>

namespace sori {

/// A second-order Butterworth filter in state-variable form, which stays stable however fast it is retuned.
/// With e = x - s2:  y = c1·s1 + c2·s2 + d·e,  s1 ← p·s1 + q·e,  s2 ← s2 + q·s1 + r·e.
struct FilterTuning {
  float p = 0;
  float q = 0;
  float r = 0;
  float c1 = 0;
  float c2 = 1;
  float d = 1;

  /// `frequency` is the -3 dB point as a share of the rate, below a half.
  static FilterTuning low_pass(float frequency);
  static FilterTuning high_pass(float frequency);
  /// The same filter running, but with its input as its output.
  FilterTuning bypassed() const { return {p, q, r}; }
};

struct FilterState {
  float s1 = 0;
  float s2 = 0;
};

/// Samples to filter in place while the tuning moves from one setting to another.
struct FilterJob {
  float* samples;
  FilterState* state;
  const FilterTuning* from;
  /// The same as `from` for a filter that stays as it is, which is cheaper.
  const FilterTuning* to;
};

/// Filters a whole aligned block for each job. A filter cannot be vectorised along time, so each lane takes a job.
void filter_blocks(std::span<const FilterJob> jobs);

/// Filters any number of frames for one job.
void filter_part(const FilterJob& job, int frames);

}  // namespace sori
