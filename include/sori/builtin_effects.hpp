#pragma once

// The built-in effects. A field that is left out takes its value from the preset, or else is the default.
// docs/effect-reference.md gives every range and default. Times are seconds and frequencies hertz. A `mix` runs from
// 0, the input alone, to 1, the effect alone.

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sori/decoder.hpp"
#include "sori/effect.hpp"
#include "sori/export.h"
#include "sori/file_system.hpp"
#include "sori/result.hpp"

namespace sori {

/// Any built-in effect, as a bank spells it: `{"reverb", "hall", {{"decay", 2.5f}}}`. The structs below convert to it.
struct BuiltinEffect {
  struct Value {
    std::string name;
    float value = 0;
  };

  std::string type;
  /// Empty for none.
  std::string preset;
  /// These override the preset.
  std::vector<Value> values;
  /// The impulse response of a convolution.
  std::string file;
};

/// Takes out what lies above `frequency`, at 12 dB an octave. It is 3 dB down there unless `q` is changed.
struct LowPass {
  std::optional<float> frequency, q, mix;
  SORI_API operator BuiltinEffect() const;
};

/// Takes out what lies below `frequency`, in the same way.
struct HighPass {
  std::optional<float> frequency, q, mix;
  SORI_API operator BuiltinEffect() const;
};

/// Keeps a band around `frequency`, which is frequency / q wide where it is 3 dB down.
struct BandPass {
  std::optional<float> frequency, q, mix;
  SORI_API operator BuiltinEffect() const;
};

/// A low shelf, three bells and a high shelf.
struct Eq {
  std::optional<float> low_frequency, low_gain_db;
  std::optional<float> band1_frequency, band1_gain_db, band1_q;
  std::optional<float> band2_frequency, band2_gain_db, band2_q;
  std::optional<float> band3_frequency, band3_gain_db, band3_q;
  std::optional<float> high_frequency, high_gain_db;
  SORI_API operator BuiltinEffect() const;
};

/// Turns the bus down while it, or its side chain, is above the threshold.
struct Compressor {
  std::optional<float> threshold_db, ratio, knee_db, attack, release, makeup_db, mix;
  SORI_API operator BuiltinEffect() const;
};

/// The type "limiter". Multiplies by `gain`, and keeps the peaks within `ceiling`. It delays the bus by kEffectFrames.
struct PeakLimiter {
  std::optional<float> ceiling, gain;
  SORI_API operator BuiltinEffect() const;
};

/// Echoes, `time` apart, or `beats` of the song clock apart when that is above 0.
struct Delay {
  std::optional<float> time, beats, feedback, damping, ping_pong, mix;
  SORI_API operator BuiltinEffect() const;
};

/// Thickens a sound with copies whose pitch wanders, `rate` times a second.
struct Chorus {
  std::optional<float> rate, depth, width, mix;
  SORI_API operator BuiltinEffect() const;
};

/// Soft clipping. `tone` is the frequency of a low-pass after it.
struct Distortion {
  std::optional<float> drive_db, tone, volume, mix;
  SORI_API operator BuiltinEffect() const;
};

/// An algorithmic reverb. `decay` is the time that it takes to fall by 60 dB at 1 kHz.
struct Reverb {
  /// Such as "room", "hall" or "cave".
  std::string preset;
  std::optional<float> decay, pre_delay, damping, size, width, mix;
  SORI_API operator BuiltinEffect() const;
};

/// Plays the bus through the impulse response in `file`, which keeps its level unless `normalize` is 1.
struct Convolution {
  std::string file;
  std::optional<float> normalize, volume, mix;
  SORI_API operator BuiltinEffect() const;
};

/// A named starting point: a value for each of its type's parameters, in their order.
struct EffectPreset {
  std::string_view name;
  std::span<const float> values;
};

/// What a built-in type takes.
struct EffectType {
  std::string_view name;
  /// Each one's `initial` is its default.
  std::span<const Parameter> parameters;
  std::span<const EffectPreset> presets;
  bool needs_file = false;
  /// Whether it listens to EffectBlock::side.
  bool takes_side_chain = false;
};

/// Every built-in type. Any thread.
SORI_API std::span<const EffectType> effect_types();

/// Null if there is no such type. Any thread.
SORI_API const EffectType* find_effect_type(std::string_view name);

/// Makes the effect, not yet prepared, with the described values as its parameters' `initial`. It fails on an unknown
/// type, preset or name, a value out of range, and a file that is missing, unreadable or too long. A file is read
/// whole, at once, from `files` (null means the operating system's). Any thread but the audio thread.
SORI_API Result<std::unique_ptr<Effect>> make_effect(const BuiltinEffect& description, FileSystem* files = nullptr,
                                                     std::span<const Codec> codecs = {});

}  // namespace sori
