#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/channel.hpp"
#include "engine/recording/cue_writer.hpp"
#include "engine/recording/file.hpp"
#include "mixer/tape.hpp"

namespace sori {

/// Keeps all that reaches an engine's mixer, from its first frame.
class Recorder final : public Tape {
 public:
  explicit Recorder(EngineCore& core);

  // Under the engine's lock.

  void pushed(const Command& command) override;
  void cancelled(Ticket ticket) override;
  void effect_added(const EffectRecord& effect, const BuiltinEffect* builtin);
  void curves_added(const LayerCurves& curves);
  /// What the file with this canonical path held until now is gone.
  void file_reloaded(const std::string& path);
  /// Takes in what the audio thread has noted.
  void collect();
  RecordingDraft draft();

  // Audio thread.

  bool is_live() const override { return live_; }
  void set_outputs(Frame frame, int outputs) override { note({Note::Kind::kOutputs, frame, std::uint64_t(outputs)}); }
  void begin_block(Frame) override { checks_ = 0; }
  void took(Frame start, std::uint64_t commands) override;
  bool supplied(const Playback& voice, bool is_supplied) override;
  Gap gap(const Playback& voice, Gap missing) override;
  float tempo(Frame start, float bpm) override;

 private:
  struct Note {
    enum class Kind : std::uint8_t { kTook, kUnderrun, kStreamFailed, kTempo, kOutputs };
    Kind kind;
    Frame frame;
    /// How many commands, which check of its block, or how many outputs.
    std::uint64_t count = 0;
    Voice voice;
    float bpm = 0;
    Gap gap;
  };
  struct Entry {
    /// It is in force once the mixer has taken this many commands.
    std::uint64_t sequence;
    Ticket ticket;
    std::string keys;
    Frame at = kNever;
  };

  void note(const Note& note);
  void receive(const Note& note);
  void keep(std::string keys, Ticket ticket = {});
  void keep_made();
  bool has_room_for(const std::string& keys);
  void flag(const std::string& what, Frame frame);

  EngineCore& core_;
  const bool live_;
  CueWriter writer_;
  std::uint64_t sequence_;
  /// A group is made before it is named, so its command waits here for the next.
  std::optional<Command> made_;
  std::deque<Entry> commands_;
  std::size_t timed_ = 0;
  /// Underruns and tempos.
  std::deque<Entry> happenings_;
  std::set<Ticket> cancelled_;
  std::map<std::string, Frame> missing_;
  int channels_ = 2;
  std::size_t bytes_ = 0;
  std::size_t values_ = 0;
  /// Where a limit ended the recording.
  Frame full_at_ = kNever;

  Channel<Note> notes_{1 << 16};
  std::atomic<Frame> overrun_at_{kNever};

  // Audio thread.
  std::uint64_t taken_ = 0;
  std::uint64_t checks_ = 0;
  float bpm_ = 0;
};

}  // namespace sori
