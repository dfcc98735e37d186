#include "support/workload.hpp"

#include <hwy/targets.h>

#include <cmath>
#include <random>

#include "support/timing.hpp"

namespace sori::bench {
namespace {

constexpr int kClips = 64;

}  // namespace

std::vector<Clip> Workload::clips() const {
  if (!recordings.empty()) return recordings;
  std::mt19937 random(1);
  std::vector<Clip> all(kClips, {{clip_rate, clip_channels}});
  const auto frames = static_cast<int>(shot_seconds > 0 ? shot_seconds * clip_rate : 2 * clip_rate);
  for (Clip& clip : all) {
    for (int i = 0; i < frames * clip_channels; ++i) {
      const auto sample = static_cast<std::int16_t>(random());
      floats ? clip.floats.push_back(static_cast<float>(sample) / 32'768) : clip.samples.push_back(sample);
    }
  }
  return all;
}

std::vector<Workload::Part> Workload::parts() const {
  std::mt19937 random(2);
  const auto between = [&](float low, float high) {
    return low + (high - low) * std::generate_canonical<float, 24>(random);
  };
  const int clip_count = recordings.empty() ? kClips : static_cast<int>(recordings.size());
  std::vector<Part> all;
  all.reserve(voices);
  for (int i = 0; i < voices; ++i) {
    all.push_back({i % clip_count, between(0.002F, 0.004F), between(lowest_pitch, highest_pitch), between(-1, 1),
                   shot_seconds > 0 ? 0 : between(0, 1), between(2000, 8000)});
  }
  return all;
}

Player::Player(const Workload& scene)
    : out_(scene.outputs * kPullFrames),
      part_(scene.outputs * scene.pull_frames),
      voices_(scene.voices),
      shots_per_pull_(scene.shot_seconds > 0 ? scene.voices / scene.shot_seconds * kPullFrames / kRate : 0) {}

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
    : Player(scene),
      engine({.output = Output::kManual,
              .channels = scene.outputs,
              .max_heard = scene.heard > 0 ? scene.heard : std::max(scene.voices, 256),
              .max_voices = std::max(scene.voices, 16'384)}) {
  const std::vector<Clip> clips = scene.clips();
  for (const Clip& clip : clips) {
    sounds.push_back(
        (clip.floats.empty() ? engine.load_pcm(clip.samples, clip.format) : engine.load_pcm(clip.floats, clip.format))
            .value());
  }
  for (const Workload::Part& part : scene.parts()) {
    plays_.emplace_back(part.clip, PlayOptions{.volume = part.volume,
                                               .pitch = part.pitch,
                                               .pan = part.pan,
                                               .loop = scene.shot_seconds == 0,
                                               .from = Seconds(part.from * clips[part.clip].seconds()),
                                               .position = scene.placed ? std::optional(Vec3{}) : std::nullopt,
                                               .low_pass = scene.placed ? part.low_pass : 0});
    voices.push_back(play(static_cast<int>(voices.size())));
  }
}

Voice SoriPlayer::play(int voice, Bus bus) {
  auto& [clip, options] = plays_[voice];
  options.bus = bus;
  return engine.play(sounds[clip], options);
}

void SoriPlayer::pull() {
  pull_with([&](int voice) { play(voice); }, [&](std::span<float> out) { engine.render(out); });
}

std::string limit_to_avx2(bool limit) {
  // A lower bit is a wider instruction set.
  hwy::SetSupportedTargetsForTest(0);
  const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS & ~(limit ? HWY_AVX2 - 1 : 0);
  hwy::SetSupportedTargetsForTest(targets);
  return hwy::TargetName(targets & -targets);
}

}  // namespace sori::bench
