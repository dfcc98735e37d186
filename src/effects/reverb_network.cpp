#include "effects/reverb_network.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

namespace sori::fx {
namespace {

// The mean length of the loop's lines, at size 0 and at size 1.
constexpr float kSmallestRoomSeconds = 0.018F;
constexpr float kLargestRoomSeconds = 0.12F;
// With fewer passes than this in a decay, the tail would fall in steps, so a short decay shrinks the room.
constexpr float kFewestPasses = 10;
// With more, the modes would be too sparse for so long a tail and would ring, so a long decay enlarges it.
constexpr float kMostPasses = 100;
constexpr float kShortestDecay = 0.01F;
// 120 dB, in nepers.
constexpr float kMostLoss = 14;

// The loop's lines run from this share of their mean to kLineSpread times that.
constexpr double kShortestLine = 0.62;
constexpr double kLineSpread = 2.4;
// The loop works a block at a time, so no line can be shorter than one.
constexpr int kShortestMean = static_cast<int>(kBlockFrames / kShortestLine) + 1;
// Together the three steps last about one pass, so the first echoes join the tail at its level.
constexpr std::array<double, 3> kDiffusionSpans{0.07, 0.23, 0.75};

// A crossfade in the loop loses energy, so a room that keeps changing does so in short steps with rests between.
constexpr float kResizeSeconds = 0.02F;
constexpr float kResizeRestSeconds = 0.1F;

constexpr float kTwoPi = 2 * std::numbers::pi_v<float>;
constexpr float kDecayHz = 1000;
// At full damping, the low-pass makes this share of the loss at kDecayHz. It grows with the square of the frequency.
constexpr float kMostDampedShare = 0.2F;

// A place from 0 to 1 for each line: one in every sixteenth, in a shuffled order, and with no even spacing.
double place_of(int stage, int line) {
  const int slot = (line * (2 * stage + 5) + 3 * stage) % kNetworkLines;
  const double jitter = std::fmod((slot + 1) * (slot + 2 + stage) * std::numbers::phi, 1.0);
  return (slot + 0.8 * jitter) / kNetworkLines;
}

}  // namespace

ReverbNetwork::Ages ReverbNetwork::ages_of(Dimensions dimensions) {
  Ages ages{};
  for (int stage = 0; stage < kStages; ++stage) {
    for (int line = 0; line < kNetworkLines; ++line) {
      const double place = place_of(stage, line);
      const double share =
          stage == kLoop ? kShortestLine * std::pow(kLineSpread, place) : kDiffusionSpans[stage] * place;
      ages[stage][line] =
          static_cast<int>(share * dimensions.mean_length) + (stage == kEntry ? dimensions.pre_delay : 0);
    }
  }
  return ages;
}

ReverbNetwork::Dimensions ReverbNetwork::dimensions_of(const Acoustics& acoustics) const {
  const float wanted = kSmallestRoomSeconds * std::pow(kLargestRoomSeconds / kSmallestRoomSeconds, acoustics.size);
  const float seconds = std::clamp(wanted, acoustics.decay / kMostPasses, acoustics.decay / kFewestPasses);
  return {static_cast<int>(std::lround(acoustics.pre_delay * rate_)),
          std::max(kShortestMean, static_cast<int>(std::min(seconds, kLargestRoomSeconds) * rate_))};
}

double ReverbNetwork::seconds_held(int max_inputs) {
  // On average a line of the loop is as long as the room, and one of a diffusion step is half its span.
  const double rooms = kNetworkLines * (1 + (kDiffusionSpans[kFirst] + kDiffusionSpans[kSecond]) / 2);
  return max_inputs * (kLongestPreDelay + kDiffusionSpans[kEntry] * kLargestRoomSeconds) + rooms * kLargestRoomSeconds;
}

void ReverbNetwork::allocate(float rate, int max_inputs) {
  rate_ = rate;
  const Ages longest = ages_of(dimensions_of({.decay = 1e3F, .pre_delay = kLongestPreDelay}));
  lines_[kEntry].assign(max_inputs, DelayLine(std::ranges::max(longest[kEntry])));
  for (const Stage stage : {kFirst, kSecond, kLoop}) {
    for (const int age : longest[stage]) lines_[stage].emplace_back(age);
  }
  for (std::size_t pair = 0; pair < turns_.size(); ++pair) {
    const float hz = (0.21F + 0.067F * static_cast<float>(pair)) * (pair % 2 == 0 ? 1.0F : -1.0F);
    const float angle = kTwoPi * hz * kBlockFrames / rate;
    turns_[pair] = {std::cos(angle), std::sin(angle)};
  }
}

void ReverbNetwork::restart(const Acoustics& acoustics) {
  for (std::vector<DelayLine>& stage : lines_) std::ranges::for_each(stage, &DelayLine::clear);
  dimensions_.reset(dimensions_of(acoustics), kResizeSeconds * rate_, kResizeRestSeconds * rate_);
  old_ages_ = ages_ = ages_of(dimensions_.next());
  entries_ = {};
  absorbers_ = {};
  for (std::size_t pair = 0; pair < rotations_.size(); ++pair) {
    const float angle = 2.4F * static_cast<float>(pair);
    rotations_[pair] = {{0, std::cos(angle)}, {0, std::sin(angle)}};
  }
  tune(acoustics);
}

int ReverbNetwork::longest_gap() const {
  int frames = kBlockFrames;
  for (int stage = 0; stage < kStages; ++stage) {
    frames += std::max(std::ranges::max(ages_[stage]), std::ranges::max(old_ages_[stage]));
  }
  return frames;
}

// Every line loses the same number of decibels a second, so all modes decay alike.
void ReverbNetwork::tune(const Acoustics& acoustics) {
  tuned_ = acoustics;
  const float nepers_per_frame = 3 * std::numbers::ln10_v<float> / (std::max(acoustics.decay, kShortestDecay) * rate_);
  const float damped_share = kMostDampedShare * acoustics.damping * acoustics.damping;
  const float chord = 2 * std::sin(kTwoPi / 2 * kDecayHz / rate_);
  // A one-pole low-pass divides the power by 1 + r * chord², where r = pole / (1 - pole)².
  const auto pole_for = [&](float loss) {
    const float r = std::expm1(2 * loss * damped_share) / (chord * chord);
    return 2 * r / (2 * r + 1 + std::sqrt(4 * r + 1));
  };
  float kept = 0;
  for (int line = 0; line < kNetworkLines; ++line) {
    const float loss = std::min(nepers_per_frame * static_cast<float>(ages_[kLoop][line]), kMostLoss);
    absorbers_[line].pole = pole_for(loss);
    absorbers_[line].gain.to = std::exp(-loss * (1 - damped_share));
    kept += std::exp(-2 * loss) / kNetworkLines;
  }
  // The first echoes are damped as by half a pass. Scaling the input, not the output, to make up for the length of the
  // tail leaves one that is already ringing at its level.
  const float pole = pole_for(std::min(-std::log(kept) / 4, 1.0F));
  for (Absorber& entry : entries_) {
    entry.pole = pole;
    entry.gain.to = std::sqrt(1 - kept);
  }
}

void ReverbNetwork::turn() {
  for (std::size_t pair = 0; pair < rotations_.size(); ++pair) {
    const float x = rotations_[pair].cosine.to;
    const float y = rotations_[pair].sine.to;
    const auto [cosine, sine] = turns_[pair];
    // One Newton step keeps the length at 1.
    const float trim = (3 - x * x - y * y) / 2;
    rotations_[pair] = {{x, (x * cosine - y * sine) * trim}, {y, (x * sine + y * cosine) * trim}};
  }
}

PerLine<const float*> ReverbNetwork::read(Stage stage, std::size_t line_count) {
  const Slope share = dimensions_.share();
  PerLine<const float*> taps;
  for (std::size_t n = 0, source = 0; n < taps.size(); ++n, source = source + 1 < line_count ? source + 1 : 0) {
    DelayLine& line = lines_[stage][source];
    taps[n] = line.read(ages_[stage][n]);
    if (share.from == 1 || old_ages_[stage][n] == ages_[stage][n]) continue;
    blend(line.read(old_ages_[stage][n]), share.rest(), taps[n], share, crossfaded_[n].data());
    taps[n] = crossfaded_[n].data();
  }
  return taps;
}

PerLine<float*> ReverbNetwork::heads(Stage stage) {
  PerLine<float*> places;
  std::ranges::transform(lines_[stage], places.begin(), &DelayLine::head);
  return places;
}

const PerLine<Row>& ReverbNetwork::process(std::span<const float* const> inputs, const Acoustics& acoustics) {
  for (Absorber& entry : entries_) entry.gain.from = entry.gain.to;
  for (Absorber& absorber : absorbers_) absorber.gain.from = absorber.gain.to;
  const bool resized = dimensions_.follow(dimensions_of(acoustics));
  if (resized) old_ages_ = std::exchange(ages_, ages_of(dimensions_.next()));
  if (resized || acoustics != tuned_) tune(acoustics);
  turn();

  for (std::size_t c = 0; c < inputs.size(); ++c) absorb(inputs[c], entries_[c], lines_[kEntry][c].head());
  scatter(read(kEntry, inputs.size()), heads(kFirst));
  scatter(read(kFirst, kNetworkLines), heads(kSecond));
  const PerLine<const float*> returning = read(kLoop, kNetworkLines);
  for (int line = 0; line < kNetworkLines; ++line) absorb(returning[line], absorbers_[line], tails_[line].data());
  rotate_and_add(tails_, rotations_, read(kSecond, kNetworkLines));
  PerLine<const float*> fed_back;
  std::ranges::transform(tails_, fed_back.begin(), [](const Row& row) { return row.data(); });
  scatter(fed_back, heads(kLoop));

  for (std::vector<DelayLine>& stage : lines_) std::ranges::for_each(stage, &DelayLine::advance);
  return tails_;
}

}  // namespace sori::fx
