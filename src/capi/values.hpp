#pragma once

// Handles, enums, strings and arrays, between their C and C++ forms.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "capi/guard.hpp"

namespace sori::capi {

// A C handle is 32 bits of generation, 4 of kind and 28 of index. Tickets have the most indices, 2^24.
enum class Kind : std::uint8_t {
  kNone,
  kVoice,
  kSound,
  kTag,
  kBus,
  kEmitter,
  kListener,
  kZone,
  kEffect,
  kTicket,
  kBank
};
inline constexpr int kIndexBits = 28;

using BankId = Handle<struct BankKind>;

constexpr Kind kind_of(Voice) { return Kind::kVoice; }
constexpr Kind kind_of(Sound) { return Kind::kSound; }
constexpr Kind kind_of(Tag) { return Kind::kTag; }
constexpr Kind kind_of(Bus) { return Kind::kBus; }
constexpr Kind kind_of(Emitter) { return Kind::kEmitter; }
constexpr Kind kind_of(Listener) { return Kind::kListener; }
constexpr Kind kind_of(Zone) { return Kind::kZone; }
constexpr Kind kind_of(EffectId) { return Kind::kEffect; }
constexpr Kind kind_of(Ticket) { return Kind::kTicket; }
constexpr Kind kind_of(BankId) { return Kind::kBank; }
constexpr Kind kind_of(std::uint64_t handle) { return static_cast<Kind>(handle >> kIndexBits & 15); }

template <class Of>
constexpr std::uint64_t to_c(Handle<Of> handle) {
  constexpr std::uint64_t kKind = static_cast<std::uint64_t>(kind_of(Handle<Of>{})) << kIndexBits;
  return handle ? std::uint64_t{handle.generation} << 32 | kKind | handle.index : 0;
}

[[noreturn]] void refuse_handle(std::uint64_t handle, unsigned wanted);

/// As a handle of type H, if it is 0, of that kind, or of one of the others.
template <class H, class... Others>
H as(std::uint64_t handle) {
  constexpr unsigned kWanted =
      ((1U << static_cast<int>(kind_of(H{}))) | ... | (1U << static_cast<int>(kind_of(Others{}))));
  if ((kWanted >> static_cast<int>(kind_of(handle)) & 1) == 0 && handle != 0) [[unlikely]]
    refuse_handle(handle, kWanted);
  return {static_cast<std::uint32_t>(handle) & ((1U << kIndexBits) - 1), static_cast<std::uint32_t>(handle >> 32)};
}

inline Target as_target(sori_target handle) {
  if (kind_of(handle) == Kind::kVoice) return as<Voice>(handle);
  return as<Sound, Voice, Tag, Bus, Emitter>(handle);
}

inline Movable as_movable(sori_movable handle) {
  if (kind_of(handle) == Kind::kVoice) return as<Voice>(handle);
  return as<Emitter, Voice, Listener>(handle);
}

[[noreturn]] void refuse_enum(const char* name, std::int32_t value, int last);

/// The C and C++ enums have the same values, from 0 to `last`.
template <class Enum>
Enum as_enum(const char* name, std::int32_t value, Enum last) {
  if (value < 0 || value > static_cast<int>(last)) refuse_enum(name, value, static_cast<int>(last));
  return static_cast<Enum>(value);
}

template <class Enum>
  requires std::is_enum_v<Enum>
constexpr std::int32_t to_c(Enum value) {
  return static_cast<std::int32_t>(value);
}

inline Frame as_frame(sori_frame at) { return at == SORI_NOW ? kNow : at; }
inline sori_frame frame_to_c(Frame at) { return at == kNow ? sori_frame{SORI_NOW} : at; }

inline HostTime as_host_time(std::int64_t time) {
  return HostTime(std::chrono::duration_cast<HostTime::duration>(std::chrono::nanoseconds(time)));
}
inline std::int64_t to_c(HostTime time) {
  return std::chrono::duration_cast<std::chrono::nanoseconds>(time.time_since_epoch()).count();
}

inline Vec3 as_vec3(const sori_vec3& v) { return {v.x, v.y, v.z}; }

inline std::string_view as_text(const char* text) { return text != nullptr ? text : ""; }

[[noreturn]] void refuse_null_array(const char* name, std::uint64_t count);

template <class T>
std::span<T> as_span(const char* name, T* items, std::uint64_t count) {
  if (items == nullptr && count != 0) refuse_null_array(name, count);
  return {items, static_cast<std::size_t>(count)};
}

std::vector<std::string> as_strings(const char* name, const char* const* strings, std::uint32_t count);

/// For options whose defaults are all 0: what the pointer points at, or those.
template <class Options>
const Options& or_zeros(const Options* options) {
  static constexpr Options kZeros{};
  return options != nullptr ? *options : kZeros;
}

template <class T>
void put(T* out, const T& value) {
  if (out != nullptr) *out = value;
}

/// Fills as much of `out` as there are items for, and returns how many items there are.
template <class Item, class Out, class Convert>
std::uint32_t put_list(const std::vector<Item>& items, Out* out, std::uint32_t capacity, Convert convert) {
  if (out != nullptr)
    std::ranges::transform(std::span(items).first(std::min<std::size_t>(items.size(), capacity)), out, convert);
  return static_cast<std::uint32_t>(items.size());
}

template <class Of>
std::uint32_t put_list(const std::vector<Handle<Of>>& handles, std::uint64_t* out, std::uint32_t capacity) {
  return put_list(handles, out, capacity, [](Handle<Of> handle) { return to_c(handle); });
}

}  // namespace sori::capi
