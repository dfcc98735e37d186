#pragma once

#include <cstdint>

#include "mixer/command.hpp"

namespace sori {

struct Playback;

/// Sees all that a mix depends on besides its clips: the commands, the block that took each, and the few things that
/// the mixer asks of the world. A recorder notes the answers, and a replay gives them back.
class Tape {
 public:
  /// The frames [begin, end) of one read from a stream.
  struct Gap {
    int begin = 0;
    int end = 0;
  };

  virtual ~Tape() = default;

  // Callers, one at a time.

  virtual void pushed(const Command&) {}
  virtual void cancelled(Ticket) {}

  // Audio thread.

  /// Whether the mix is made in real time, when a sound that loads too late is dropped.
  virtual bool is_live() const = 0;
  virtual void set_outputs(Frame /*frame*/, int /*outputs*/) {}
  /// Before a block takes its commands.
  virtual void begin_block(Frame start) = 0;
  /// After that, with how many have been taken in all.
  virtual void took(Frame /*start*/, std::uint64_t /*commands*/) {}
  /// Whether the voice's stream has its audio, given what the stream says.
  virtual bool supplied(const Playback& voice, bool is_supplied) = 0;
  /// What of a read is to be silence, given what had not arrived.
  virtual Gap gap(const Playback& voice, Gap missing) = 0;
  /// The tempo for a block's effects, given the song clock's.
  virtual float tempo(Frame start, float bpm) = 0;
};

}  // namespace sori
