#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

#include "support/rig.hpp"

// Effects simple enough that a test can work out what the chain should make of them.
namespace sori::test {

/// What happened to an effect. It outlives the effect.
struct Diary {
  std::atomic<int> blocks{0};
  std::atomic<bool> destroyed{false};
  std::thread::id destroyed_on;
};

class TestEffect : public Effect {
 public:
  ~TestEffect() override {
    diary->destroyed_on = std::this_thread::get_id();
    diary->destroyed = true;
  }
  void prepare(int /*rate*/, int /*max_channels*/) override {}
  void process(const EffectBlock& block) final {
    ++diary->blocks;
    run(block);
  }

  std::shared_ptr<Diary> diary = std::make_shared<Diary>();

 private:
  virtual void run(const EffectBlock& block) = 0;
};

class Gain final : public TestEffect {
 public:
  explicit Gain(float gain, bool logarithmic = false)
      : gain_{"gain", gain, logarithmic ? 0.001F : -4, 4, logarithmic} {}
  std::span<const Parameter> parameters() const override { return {&gain_, 1}; }

 private:
  void run(const EffectBlock& block) override {
    for (int c = 0; c < block.channels; ++c) {
      for (int i = 0; i < kEffectFrames; ++i) {
        block.channel(c)[i] *= std::lerp(block.from[0], block.to[0], static_cast<float>(i) / kEffectFrames);
      }
    }
  }

  Parameter gain_;
};

/// Gives `dry` of its input, and all of it again `frames` later.
class Echo final : public TestEffect {
 public:
  explicit Echo(int frames, float feedback = 0, float dry = 1) : line_(frames), feedback_(feedback), dry_(dry) {}
  Seconds longest_gap() const override { return Seconds(static_cast<double>(line_.size()) / kRate); }

 private:
  void run(const EffectBlock& block) override {
    for (int i = 0; i < kEffectFrames; ++i, place_ = (place_ + 1) % line_.size()) {
      for (int c = 0; c < block.channels; ++c) {
        float& sample = block.channel(c)[i];
        const float echo = std::exchange(line_[place_][c], sample + feedback_ * line_[place_][c]);
        sample = dry_ * sample + echo;
      }
    }
  }

  std::vector<std::array<float, kMaxChannels>> line_;
  std::size_t place_ = 0;
  float feedback_;
  float dry_;
};

class Custom final : public TestEffect {
 public:
  explicit Custom(std::function<void(const EffectBlock&)> work) : work_(std::move(work)) {}

 private:
  void run(const EffectBlock& block) override { work_(block); }

  std::function<void(const EffectBlock&)> work_;
};

inline std::unique_ptr<Custom> each_sample(std::function<float(float)> shape) {
  return std::make_unique<Custom>([shape = std::move(shape)](const EffectBlock& block) {
    for (float& sample : std::span(block.samples, block.channels * kEffectFrames)) sample = shape(sample);
  });
}

/// A mono engine, so that a clip comes out as it went in.
struct MonoRig : Rig {
  explicit MonoRig(Output output = Output::kOffline) : Rig({.output = output, .channels = 1}) {}

  EffectId add(std::unique_ptr<Effect> effect, const EffectOptions& options = {}) {
    return engine.add_effect(sfx, std::move(effect), options).value();
  }
  Voice hum(float level = 0.5F) { return play(constant(level, 0.1), {.loop = true}); }

  Bus sfx = engine.bus("sfx");
  Bus master = engine.bus("master");
};

inline void append(Samples& to, const Samples& more) { to.insert(to.end(), more.begin(), more.end()); }

}  // namespace sori::test
