#pragma once

#include <compare>
#include <cstdint>

namespace sori {

/// A small value that names something inside one engine. Copy it freely: dropping it stops nothing, and once the
/// thing is gone, calls with it do nothing. It tests false only if it never named anything.
template <class Kind>
struct Handle {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  explicit constexpr operator bool() const { return generation != 0; }
  constexpr auto operator<=>(const Handle&) const = default;
};

/// One playing copy of a sound.
using Voice = Handle<struct VoiceKind>;
/// Loaded audio, with the settings that its voices start from.
using Sound = Handle<struct SoundKind>;
/// A named set of sounds.
using Tag = Handle<struct TagKind>;
/// A node of the mixing tree under "master".
using Bus = Handle<struct BusKind>;
/// A place in the world that carries voices.
using Emitter = Handle<struct EmitterKind>;
/// A pair of ears in the world.
using Listener = Handle<struct ListenerKind>;
/// A region of the world that sends to a bus.
using Zone = Handle<struct ZoneKind>;
/// A command or a batch that waits for its frame, and can be cancelled until then.
using Ticket = Handle<struct TicketKind>;

/// What a verb acts on. A Voice, Sound, Tag, Bus or Emitter converts to it.
struct Target {
  constexpr Target() = default;
  constexpr Target(Voice voice) : index(voice.index), generation(voice.generation), is_voice(true) {}
  constexpr Target(Sound sound) : index(sound.index), generation(sound.generation) {}
  constexpr Target(Tag tag) : index(tag.index), generation(tag.generation) {}
  constexpr Target(Emitter emitter) : index(emitter.index), generation(emitter.generation) {}
  constexpr Target(Bus bus) : index(bus.index), generation(bus.generation) {}

  std::uint32_t index = 0;
  std::uint32_t generation = 0;
  bool is_voice = false;
};

}  // namespace sori
