#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "base/curve.hpp"
#include "base/listed.hpp"
#include "base/paged_array.hpp"
#include "mixer/design/parameter_glide.hpp"
#include "sori/voice.hpp"

namespace sori {

/// The most parameters: those with a name, and the values that plays have of their own.
inline constexpr std::uint32_t kMaxParameters = 1 << 20;
inline constexpr std::size_t kMaxOwnParameters = 256;

struct LayerCurves;
struct LayerRole;
struct ParameterUse;

/// A global parameter, or the value that one play has in place of it.
struct LiveParameter {
  ParameterGlide glide;
  /// A global one's: the curves for it that some voice is following.
  ParameterUse* first_use = nullptr;
  /// A play's own: the global one, and the play's next.
  const LiveParameter* replaces = nullptr;
  LiveParameter* next_own = nullptr;
};

struct ParameterUse : Listed<ParameterUse> {
  ParameterUse(LiveParameter* used, LayerCurves* user) : parameter(used), curves(user) {}

  LiveParameter* parameter;
  LayerCurves* curves;
};

/// The curves that hold for one file of a design, which all its plays share. A caller adds them before the first play,
/// and keeps them and what they point to until the last has ended.
struct LayerCurves {
  struct Bound {
    const Curve* curve;
    const LiveParameter* parameter;
  };

  /// One thing that curves set. It is never kPower, which counts as a volume.
  struct Setting {
    /// Curves multiply the layer's `own` value. Of filters, its own among them, the one that cuts most wins.
    template <class ValueOf>
    float output(float own, ValueOf&& value_of) const {
      double result = sets == Curve::Sets::kLowPass && own == 0 ? HUGE_VAL : own;
      for (const Bound& bound : curves) {
        const double value = bound.curve->at(value_of(bound));
        result = sets == Curve::Sets::kLowPass              ? std::min(result, value)
                 : sets == Curve::Sets::kHighPass           ? std::max(result, value)
                 : bound.curve->sets == Curve::Sets::kPower ? result * std::sqrt(value)
                                                            : std::min(result * value, kLargestProduct);
      }
      return static_cast<float>(std::min<double>(result, kMaxVolume));
    }

    Curve::Sets sets;
    /// For a send, its number in `sends`.
    std::size_t send = 0;
    std::vector<Bound> curves;
  };

  /// `bus` is for a send, and must have a strip. False if that would be one send too many.
  bool add(const Curve& curve, LiveParameter& parameter, std::uint32_t bus);
  const Setting* find(Curve::Sets sets) const;
  /// That of the pitch, or else all the others.
  std::span<const Setting> settings_of(bool pitch) const;

  /// The pitch, if it is among them, comes last.
  std::vector<Setting> settings;
  /// The buses that they send to.
  std::vector<std::uint32_t> sends;

  // The audio thread's.

  /// Each parameter once.
  std::vector<ParameterUse> uses;
  /// The live voices that follow them.
  LayerRole* first_layer = nullptr;

 private:
  // Any number of curves may multiply, and infinity times 0 is not a number.
  static constexpr double kLargestProduct = 1e100;
};

}  // namespace sori
