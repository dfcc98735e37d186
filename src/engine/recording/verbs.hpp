#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/checks.hpp"
#include "mixer/command.hpp"

namespace sori {

/// What a name in a recording may stand for, as bits.
enum Named : std::uint16_t {
  kNamedVoice = 1,
  kNamedSound = 2,
  kNamedTag = 4,
  kNamedBus = 8,
  kNamedEmitter = 16,
  kNamedListener = 32,
  /// A bus that has been given these.
  kNamedStrip = 64,
  kNamedRack = 128,
  /// A voice of a designed sound.
  kNamedLayer = 256,
  kNamedPiece = 512,
  /// A voice that waits for a piece of music to start it.
  kNamedHeldVoice = 1024,
  /// In place of a subject: the cue makes it.
  kNamedAnew = 2048,
  kNamedNothing = 4096,
  kNamedCurves = 8192,
  /// The first layer of a play.
  kNamedLead = 16384,
};

/// How a recording spells one of the mixer's verbs: `{"key": subject, "value_key": value}`.
struct RecordedVerb {
  Verb verb;
  std::string_view key;
  int subjects;
  /// Verbs that share a key are told apart by this.
  std::string_view value_key;
  /// Of the order's value. With no name, the key holds its vector, or something of the verb's own.
  Range range{};

  bool makes_group() const { return subjects == kNamedAnew && verb != Verb::kPlay && verb != Verb::kAddPiece; }
  bool takes_number() const { return range.name != nullptr; }
  bool takes_vector() const { return verb >= Verb::kMove && verb <= Verb::kSetDirection; }
};

std::span<const RecordedVerb> recorded_verbs();
/// Null for a verb that recordings lack.
const RecordedVerb* find_recorded_verb(Verb verb);

}  // namespace sori
