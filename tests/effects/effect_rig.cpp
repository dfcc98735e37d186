#include "effects/effect_rig.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "sori/encoder.hpp"

namespace sori::test {

EffectRig::EffectRig(const BuiltinEffect& description, int rate) {
  auto made = make_effect(description);
  if (!made) throw std::runtime_error(made.error().message);
  effect = std::move(*made);
  effect->prepare(rate, kMaxChannels);
  for (const Parameter& parameter : effect->parameters()) to_.push_back(parameter.initial);
  from_ = targets_ = to_;
  blocks_left_.resize(to_.size());
}

void EffectRig::set(std::string_view name, float value, int blocks) {
  const auto parameters = effect->parameters();
  const auto index = std::ranges::find(parameters, name, &Parameter::name) - parameters.begin();
  targets_.at(index) = value;
  blocks_left_.at(index) = blocks;
}

void EffectRig::run_block(Block& block, int channels, const Block* side) {
  std::ranges::copy(to_, from_.begin());
  for (std::size_t i = 0; i < to_.size(); ++i) {
    if (blocks_left_[i] > 0) to_[i] = std::lerp(to_[i], targets_[i], 1 / static_cast<float>(blocks_left_[i]--));
  }
  effect->process({block[0].data(), channels, from_, to_, side != nullptr ? (*side)[0].data() : nullptr, frame_, bpm});
  frame_ += kEffectFrames;
}

Channels EffectRig::run(const Channels& input, const Channels& side) {
  Channels output = input;
  for (std::size_t at = 0; at < input[0].size(); at += kEffectFrames) {
    const std::size_t frames = std::min<std::size_t>(kEffectFrames, input[0].size() - at);
    const auto block_of = [&](const Channels& signal) {
      Block block{};
      for (std::size_t c = 0; c < signal.size(); ++c) std::copy_n(&signal[c][at], frames, block[c].begin());
      return block;
    };
    Block block = block_of(input);
    const Block side_block = block_of(side);
    run_block(block, static_cast<int>(input.size()), side.empty() ? nullptr : &side_block);
    for (std::size_t c = 0; c < input.size(); ++c) std::copy_n(block[c].begin(), frames, &output[c][at]);
  }
  return output;
}

Samples impulse(double seconds, int rate) {
  Samples samples = constant(0, seconds, rate);
  samples[0] = 1;
  return samples;
}

Samples during(const Samples& samples, double from, double to, int rate) {
  return {samples.begin() + std::lround(from * rate), samples.begin() + std::lround(to * rate)};
}

std::string write_response(const TempDir& dir, const Channels& channels, int rate) {
  std::string path = dir / "response.wav";
  const auto encoder = open_encoder(path, {.rate = rate, .channels = static_cast<int>(channels.size())}).value();
  EXPECT_TRUE(encoder->write(interleave(channels)) && encoder->finish());
  return path;
}

BuiltinEffect working_example(const EffectType& type, const TempDir& dir) {
  if (type.needs_file) return Convolution{write_response(dir, {noise(3000, 1, 0.02F), noise(3000, 2, 0.02F)})};
  if (type.name == "eq") {
    return Eq{.low_gain_db = 3, .band1_gain_db = -4, .band2_gain_db = 5, .band3_gain_db = -2, .high_gain_db = 3};
  }
  if (type.name == "limiter") return PeakLimiter{.ceiling = 0.2F};
  if (type.name == "delay") return Delay{.time = 0.021F};
  return {std::string(type.name)};
}

}  // namespace sori::test
