#pragma once

#include <algorithm>
#include <initializer_list>
#include <memory>

#include "sori/tempo_map.hpp"
#include "support/rig.hpp"

namespace sori::test {

inline constexpr float kTown = 0.25F;
inline constexpr float kBattle = 0.5F;
inline constexpr float kFill = 0.125F;

inline std::shared_ptr<const TempoMap> tempo_of(double bpm) {
  return std::make_shared<TempoMap>(*TempoMap::make({.bpm = bpm}));
}

inline Samples joined(std::initializer_list<Samples> parts) {
  Samples all;
  for (const Samples& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

inline Frame first_sound(const Samples& samples) {
  return std::ranges::find_if(samples, [](float sample) { return sample != 0; }) - samples.begin();
}

/// Four seconds in which every frame has its own value.
inline Samples rising() {
  Samples samples(std::size_t{4} * kRate);
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = static_cast<float>(i) / 0x1p19F;
  return samples;
}

/// An engine with two bars each of "town", "battle", "quiet" and "ramp" at 120 beats a minute, and a short "fill".
class ScoreRig : public testing::Test {
 protected:
  ScoreRig() {
    add("town", constant(kTown, 4));
    add("battle", constant(kBattle, 4));
    add("quiet", constant(0, 4));
    add("ramp", rising());
    add("fill", constant(kFill, 0.25));
  }

  Sound add(const char* id, const Samples& samples) {
    return rig.load(interleave({samples, samples}), {.channels = 2}, {.id = id, .settings = {.tempo = tempo_of(120)}});
  }

  Rig rig;
  Engine& engine = rig.engine;
};

}  // namespace sori::test
