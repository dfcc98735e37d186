#pragma once

// C's option structs as C++'s.

#include <cstdint>
#include <memory>
#include <optional>

#include "capi/values.hpp"
#include "sori/tempo_map.hpp"

namespace sori::capi {

/// Any number that a struct is unlikely to start with by chance.
inline constexpr sori_stamp kStamp = 0x69726F53;

/// SORI_UNSET, which each of C's number types holds exactly.
template <class Number>
inline constexpr Number kUnset = static_cast<Number>(SORI_UNSET);

[[noreturn]] void refuse_unstamped(const char* argument);

/// The struct, if it started from its `defaults` function. One of zeros would otherwise be a silent voice or bus.
template <class Options>
const Options& stamped(const char* argument, const Options& options) {
  if (options.stamp != kStamp) [[unlikely]]
    refuse_unstamped(argument);
  return options;
}

template <class Options>
Options or_defaults(const char* argument, const Options* options, Options (*defaults)()) {
  return options != nullptr ? stamped(argument, *options) : defaults();
}

/// A field's type, without any std::optional around it.
template <class T>
struct Bare {
  using Type = T;
};
template <class T>
struct Bare<std::optional<T>> : Bare<T> {};

/// Leaves the field as it is if the value is unset, as most of a play's are.
template <class Field, class Number>
void set(Field& field, Number value) {
  if (value != kUnset<Number>) [[unlikely]]
    field = static_cast<typename Bare<Field>::Type>(value);
}

sori_space space_to_c(const Space& space);
Send as_send(const sori_send& send);
PlayOptions as_play_options(const sori_play_options* options);
SoundSettings as_settings(const sori_sound_settings* settings);
TempoMap as_tempo(const sori_tempo* tempo);
/// Null for null.
std::shared_ptr<const TempoMap> as_shared_tempo(const sori_tempo* tempo);

inline MusicPoint as_point(sori_music_point on) { return as_enum("on", on, MusicPoint::kEnd); }
inline MusicTime as_music_time(sori_music_point on, sori_frame at) { return {as_point(on), as_frame(at)}; }
inline std::optional<Seconds> as_music_fade(double fade) {
  return fade == kUnset<double> ? std::nullopt : std::optional(Seconds(fade));
}

}  // namespace sori::capi
