#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <vector>

#include "base/block.hpp"
#include "sori/builtin_effects.hpp"
#include "support/signals.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {

/// A signal for each channel.
using Channels = std::vector<Samples>;

/// One effect, driven as a bus would drive it.
class EffectRig {
 public:
  explicit EffectRig(const BuiltinEffect& description, int rate = kRate);

  /// Takes the parameter to `value` in a straight line, over this many blocks.
  void set(std::string_view name, float value, int blocks = 2);
  /// Leaves out some blocks, as a sleeping bus does.
  void skip(int blocks) { frame_ += blocks * kEffectFrames; }

  /// The output is as long as the input; a last part of a block is filled up with silence.
  Channels run(const Channels& input, const Channels& side = {});
  Samples run_mono(const Samples& input) { return run({input})[0]; }
  void run_block(Block& block, int channels, const Block* side = nullptr);

  std::unique_ptr<Effect> effect;
  float bpm = 120;

 private:
  std::vector<float> from_;
  std::vector<float> to_;
  std::vector<float> targets_;
  std::vector<int> blocks_left_;
  Frame frame_ = 0;
};

/// A 1, and then silence.
Samples impulse(double seconds, int rate = kRate);
/// The samples from one time to another.
Samples during(const Samples& samples, double from, double to, int rate = kRate);

/// Writes an impulse response, and returns its path.
std::string write_response(const TempDir& dir, const Channels& channels, int rate = kRate);

/// An effect of this type that does something to any sound, with a short response in `dir` if it needs one.
BuiltinEffect working_example(const EffectType& type, const TempDir& dir);

}  // namespace sori::test
