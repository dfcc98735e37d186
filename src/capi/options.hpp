#pragma once

// C's option structs as C++'s. A field that is left out keeps the C++ default, so no default is written twice.

#include <array>
#include <bit>
#include <memory>
#include <optional>

#include "capi/values.hpp"
#include "sori/tempo_map.hpp"

namespace sori::capi {

/// A field's type, without any std::optional around it.
template <class T>
struct Bare {
  using Type = T;
};
template <class T>
struct Bare<std::optional<T>> : Bare<T> {};

// A play has some twenty options and gives few, so each is one test of bits that falls through when it is left out.

template <class Field>
void set(Field& field, const sori_opt& option) {
  if ((std::bit_cast<std::uint64_t>(option.value) | static_cast<std::uint32_t>(option.given)) != 0) [[unlikely]]
    field = static_cast<typename Bare<Field>::Type>(option.value);
}

template <class Field>
void set(Field& field, const sori_opt_int& option) {
  if ((option.given | option.value) != 0) [[unlikely]]
    field = option.value;
}

inline void set(std::optional<Vec3>& field, const sori_opt_vec3& option) {
  const auto bits = std::bit_cast<std::array<std::uint64_t, 2>>(option);
  if ((bits[0] | bits[1]) != 0) [[unlikely]]
    field = as_vec3(option.value);
}

template <class Field>
void set_toggle(Field& field, sori_toggle toggle) {
  if (toggle != SORI_DEFAULT) [[unlikely]]
    field = toggle > 0;
}

/// For a field that cannot be 0.
template <class Field, class Number>
void set_nonzero(Field& field, Number number) {
  if (number != 0) field = static_cast<typename Bare<Field>::Type>(number);
}

Send as_send(const sori_send& send);
PlayOptions as_play_options(const sori_play_options* options);
SoundSettings as_settings(const sori_sound_settings& settings);
TempoMap as_tempo(const sori_tempo& tempo);
/// Null for null.
std::shared_ptr<const TempoMap> as_shared_tempo(const sori_tempo* tempo);

inline MusicPoint as_point(sori_music_point on) { return as_enum("on", on, MusicPoint::kEnd); }
inline MusicTime as_music_time(sori_music_point on, sori_frame at) { return {as_point(on), as_frame(at)}; }
inline std::optional<Seconds> as_music_fade(double fade) {
  return fade == double{SORI_USUAL_FADE} ? std::nullopt : std::optional(Seconds(fade));
}

}  // namespace sori::capi
