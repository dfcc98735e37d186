#include "mixer/voices/overlap.hpp"

#include <cmath>

#include "mixer/speaker_map.hpp"
#include "spatial/panner.hpp"

namespace sori {
namespace {

constexpr float kTwelveDb = 3.9811F;
constexpr float kHalfDb = 1.06F;
constexpr float kLowestOverlap = 0.0630957F;  // -24 dB

// These keep a flood of copies from costing their square.
constexpr int kMostCopiesSeen = 1024;
constexpr int kMostProbes = 64;

bool within(float ratio, float a, float b) { return a <= b * ratio && b <= a * ratio; }

std::uint64_t stir(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9E37'79B9'7F4A'7C15;
  return hash ^ hash >> 32;
}

}  // namespace

// What the copies of a sound can differ in. Silent ones count as equal, for they may be turned up together.
float Overlap::level_of(const Playback& voice, Frame now) const {
  float level = voice.controls.final_gain() * positions_.gain(voice, now);
  groups_.for_each_bus(voice.family.bus, [&](const Group& bus) { level *= bus.controls.final_gain(); });
  return std::clamp(level, 1e-9F, kMaxVolume);
}

float Overlap::by_count(const Playback& voice, Frame now) const {
  if (voice.overlap == 1) return 1;
  const float level = level_of(voice, now);
  float gain = 1;
  std::uint32_t index = groups_[voice.family.sound].first_voice;
  for (int seen = 0; index != kNoIndex && seen < kMostCopiesSeen && gain > kLowestOverlap; ++seen) {
    const Playback& other = voices_[index];
    const bool is_copy = !other.is_follower() && index != voice.lead_index();
    if (is_copy && other.begun && !other.paused && !other.stopping && within(kTwelveDb, level, level_of(other, now))) {
      gain *= voice.overlap;
    }
    index = peers_.next(index);
  }
  return std::max(gain, kLowestOverlap);
}

// Copies in step add by amplitude. With S the sum so far and v this copy, the gain g is the one for which
// |S + g·v|² = |S|² + |v|². Copies at another pitch, or on the other side, add by power already and are left alone.
float Overlap::by_power(const Playback& voice, Frame now) {
  const std::uint64_t audio =
      stir(voice.family.sound, voice.role != nullptr ? static_cast<std::uint64_t>(voice.role->own.file) << 32 : 0);
  const std::uint64_t key = stir(stir(stir(1, audio), static_cast<std::uint64_t>(voice.head.place)), voice.step);
  const float level = level_of(voice, now);
  PanGains pan = pan_gains(voice.pan.target, voice.clip->info.channels);
  if (voice.anchor != Anchor::kNowhere) {
    const ChannelGains powers = Panner().powers(positions_.hear(voice, now).direction);
    pan = {std::sqrt(powers[0]), std::sqrt(powers[1])};
  }
  const float left = level * pan.left;
  const float right = level * pan.right;

  float shared = 0;
  Cohort* home = nullptr;
  for (int probe = 0; probe < kMostProbes; ++probe) {
    Cohort& cohort = cohorts_[(key + probe) % cohorts_.size()];
    if (cohort.frame != now) {
      if (home == nullptr) home = &(cohort = {now, key, level});
      break;
    }
    if (cohort.key != key || !within(kTwelveDb, level, cohort.level)) continue;
    shared += cohort.left * left + cohort.right * right;
    if (within(kHalfDb, level, cohort.level)) home = &cohort;
  }
  const float c = shared / (left * left + right * right);
  const float gain = 1 / (std::sqrt(c * c + 1) + c);
  if (home != nullptr) {
    home->left += gain * left;
    home->right += gain * right;
  }
  return gain;
}

}  // namespace sori
