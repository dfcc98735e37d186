#pragma once

#include <array>

#include "dsp/gains.hpp"

// The steps of a feedback delay network. Each works on a block with time in the lanes.
namespace sori::fx {

inline constexpr int kNetworkLines = 16;

template <class T>
using PerLine = std::array<T, kNetworkLines>;

/// Spreads every input evenly over all outputs and keeps the energy: some changes of sign, then a Hadamard matrix.
void scatter(const PerLine<const float*>& in, const PerLine<float*>& out);

/// What one pass through a line takes away: y = gain * (1 - pole) * x + pole * (the y before).
struct Absorber {
  Slope gain;
  float pole = 0;
  float last = 0;
};

void absorb(const float* in, Absorber& absorber, float* out);

struct Rotation {
  Slope cosine;
  Slope sine;
};

/// Turns each pair of rows by its angle, which keeps the energy, and then adds `fresh`.
void rotate_and_add(PerLine<Row>& rows, const std::array<Rotation, kNetworkLines / 2>& rotations,
                    const PerLine<const float*>& fresh);

}  // namespace sori::fx
