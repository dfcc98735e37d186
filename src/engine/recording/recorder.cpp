#include "engine/recording/recorder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "bank/timeline/table.hpp"
#include "engine/core.hpp"
#include "engine/recording/verbs.hpp"

namespace sori {
namespace {

// What a cue's time and its line add to its keys. A tenth of a file's limits is left for the list of files.
constexpr std::size_t kCueOverheadBytes = 48;
constexpr std::size_t kCueOverheadValues = 3;
constexpr std::size_t kMostRecordedBytes = kMaxJsonBytes / 10 * 9;
constexpr std::size_t kMostRecordedValues = kMaxJsonValues / 10 * 9;

}  // namespace

Recorder::Recorder(EngineCore& core)
    : core_(core), live_(core.config.output != Output::kOffline), writer_(core), sequence_(core.mixer.backlog()) {}

void Recorder::pushed(const Command& command) {
  if (full_at_ != kNever) return;
  keep_made();
  ++sequence_;
  const RecordedVerb* const verb = find_recorded_verb(command.order.verb);
  if (verb != nullptr && verb->makes_group()) {
    made_ = command;
  } else {
    keep(writer_.write(command), command.order.ticket);
  }
}

void Recorder::cancelled(Ticket ticket) {
  if (full_at_ == kNever) cancelled_.insert(ticket);
}

void Recorder::effect_added(const EffectRecord& effect, const BuiltinEffect* builtin) {
  if (full_at_ != kNever) return;
  keep_made();
  keep(writer_.write(effect, builtin));
}

void Recorder::curves_added(const LayerCurves& curves) {
  if (full_at_ != kNever) return;
  keep_made();
  keep(writer_.write(curves));
}

void Recorder::file_reloaded(const std::string& path) {
  if (std::ranges::none_of(writer_.names.files(), [&](const auto& file) { return file.first.first == path; })) return;
  flag(fmt::format("what {} held before it was edited", path), core_.mixer.frontier());
}

void Recorder::keep_made() {
  if (const auto made = std::exchange(made_, {})) keep(writer_.write(*made));
}

void Recorder::keep(std::string keys, Ticket ticket) {
  for (const std::string& what : std::exchange(writer_.missing, {})) flag(what, core_.mixer.frontier());
  if (!keys.empty() && has_room_for(keys)) commands_.push_back({sequence_, ticket, std::move(keys)});
}

bool Recorder::has_room_for(const std::string& keys) {
  bytes_ += keys.size() + kCueOverheadBytes;
  values_ += std::ranges::count_if(keys, [](char c) { return c == ',' || c == '[' || c == '{'; }) + kCueOverheadValues;
  // All that has been delivered was mixed before this came.
  if (bytes_ > kMostRecordedBytes || values_ > kMostRecordedValues)
    full_at_ = std::min(full_at_, core_.renderer.delivered());
  return full_at_ == kNever;
}

void Recorder::flag(const std::string& what, Frame frame) { missing_.try_emplace(what, frame); }

void Recorder::note(const Note& note) {
  if (live_ && notes_.is_full()) {
    overrun_at_ = std::min(overrun_at_.load(), note.frame);
    return;
  }
  notes_.push(note);
  notes_.publish();
}

void Recorder::took(Frame start, std::uint64_t commands) {
  if (std::exchange(taken_, commands) != commands) note({Note::Kind::kTook, start, commands});
}

bool Recorder::supplied(const Playback& voice, bool is_supplied) {
  if (voice.clip->path.empty()) return is_supplied;
  const Note::Kind kind = voice.feed->failed() ? Note::Kind::kStreamFailed : Note::Kind::kUnderrun;
  if (!is_supplied) note({kind, voice.at, checks_, voice.handle});
  ++checks_;
  return is_supplied;
}

Tape::Gap Recorder::gap(const Playback& voice, Gap missing) {
  if (voice.clip->path.empty()) return {};
  if (missing.end > 0) note({Note::Kind::kUnderrun, voice.at, checks_, voice.handle, 0, missing});
  ++checks_;
  return missing;
}

float Recorder::tempo(Frame start, float bpm) {
  if (std::exchange(bpm_, bpm) != bpm) note({.kind = Note::Kind::kTempo, .frame = start, .bpm = bpm});
  return bpm;
}

void Recorder::collect() {
  keep_made();
  notes_.drain([this](const Note& note, std::uint64_t) { receive(note); });
}

void Recorder::receive(const Note& note) {
  KeyWriter keys(core_.config.rate);
  if (note.kind == Note::Kind::kTook) {
    for (; timed_ < commands_.size() && commands_[timed_].sequence <= note.count; ++timed_) {
      commands_[timed_].at = note.frame;
    }
  } else if (note.kind == Note::Kind::kOutputs) {
    if (note.frame > 0) flag("a change in the number of output channels", note.frame);
    channels_ = static_cast<int>(note.count);
  } else if (note.kind == Note::Kind::kTempo) {
    keys.put("tempo", note.bpm);
  } else if (const std::string voice = writer_.names.of(note.voice); !voice.empty()) {
    if (note.kind == Note::Kind::kStreamFailed) flag("the failure of a stream's file", note.frame);
    keys.raw("underrun", voice);
    keys.put("check", static_cast<std::int64_t>(note.count));
    if (note.gap.end > 0) {
      keys.put("gap_start", note.gap.begin);
      keys.put("gap_end", note.gap.end);
    }
  }
  if (!keys.members().empty() && has_room_for(keys.members()))
    happenings_.push_back({0, {}, keys.members(), note.frame});
}

RecordingDraft Recorder::draft() {
  const Config& config = core_.config;
  const Frame delivered = core_.renderer.delivered();
  collect();
  // The limiter looks a block ahead, and a note may be of any frame in its block.
  const Frame whole_until = std::max<Frame>(overrun_at_ - 2 * kBlockFrames, 0);
  RecordingDraft draft{
      {config.rate, channels_, config.max_heard, config.max_voices, live_},
      std::min({delivered, full_at_, whole_until, static_cast<Frame>(kMaxTimelineSeconds) * config.rate})};
  if (draft.length < delivered) flag("all the rest, since the recording is full", draft.length);
  for (const auto* entries : {&commands_, &happenings_}) {
    for (const Entry& entry : *entries) {
      if (entry.at >= draft.length + 2 * kBlockFrames) continue;
      draft.cues.push_back({entry.at, &entry.keys, cancelled_.contains(entry.ticket)});
    }
  }
  draft.files = writer_.names.files();
  for (const auto& [what, frame] : missing_) {
    draft.missing.push_back(fmt::format("{} (from {:.3f} s)", what, static_cast<double>(frame) / config.rate));
  }
  return draft;
}

}  // namespace sori
