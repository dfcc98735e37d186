#include "support/workload.hpp"

#include <hwy/targets.h>

#include <cmath>
#include <random>

#include "support/timing.hpp"

namespace sori::bench {
namespace {

constexpr int kClips = 64;

}  // namespace

std::vector<std::vector<std::int16_t>> Workload::clips() const {
  std::mt19937 random(1);
  std::vector<std::vector<std::int16_t>> all(kClips, std::vector<std::int16_t>(2 * clip_rate));
  for (auto& clip : all) {
    for (std::int16_t& sample : clip) sample = static_cast<std::int16_t>(random());
  }
  return all;
}

std::vector<Workload::Part> Workload::parts() const {
  std::mt19937 random(2);
  const auto between = [&](float low, float high) {
    return low + (high - low) * std::generate_canonical<float, 24>(random);
  };
  std::vector<Part> all;
  all.reserve(voices);
  for (int i = 0; i < voices; ++i) {
    all.push_back({i % kClips, between(0.002F, 0.004F), between(lowest_pitch, highest_pitch), between(-1, 1),
                   between(0, 2), between(2000, 8000)});
  }
  return all;
}

double Player::time(int pulls) {
  const double seconds = cpu_seconds_of([&] {
    for (int i = 0; i < pulls; ++i) pull();
  });
  return seconds * 1e9 / (pulls * kPullFrames);
}

double Player::level() {
  constexpr int kPulls = 32;
  double sum = 0;
  for (int i = 0; i < kPulls; ++i) {
    pull();
    for (const double sample : out_) sum += sample * sample;
  }
  return std::sqrt(sum / static_cast<double>(kPulls * out_.size()));
}

SoriPlayer::SoriPlayer(const Workload& scene)
    : engine({.output = Output::kManual,
              .max_heard = scene.heard > 0 ? scene.heard : std::max(scene.voices, 1),
              .max_voices = std::max(scene.voices, 16'384)}) {
  for (const auto& clip : scene.clips()) sounds.push_back(engine.load_pcm(clip, {scene.clip_rate, 1}).value());
  for (const Workload::Part& part : scene.parts()) {
    voices.push_back(engine.play(sounds[part.clip], {.volume = part.volume,
                                                     .pitch = part.pitch,
                                                     .pan = part.pan,
                                                     .loop = true,
                                                     .from = Seconds(part.from_seconds),
                                                     .position = scene.placed ? std::optional(Vec3{}) : std::nullopt,
                                                     .low_pass = scene.placed ? part.low_pass : 0}));
  }
}

std::string limit_to_avx2(bool limit) {
  // A lower bit is a wider instruction set.
  hwy::SetSupportedTargetsForTest(0);
  const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS & ~(limit ? HWY_AVX2 - 1 : 0);
  hwy::SetSupportedTargetsForTest(targets);
  return hwy::TargetName(targets & -targets);
}

}  // namespace sori::bench
