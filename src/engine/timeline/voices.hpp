#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "bank/timeline/table.hpp"
#include "sori/engine.hpp"
#include "sori/timeline.hpp"

namespace sori {

/// One voice that a timeline started.
struct PlayedVoice {
  Voice voice;
  const Cue* cue = nullptr;
  /// The cue's place in the order of acting.
  std::size_t turn = 0;
  int sound = 0;
  /// The frame on which it ended, and where in its clip.
  std::optional<Frame> end;
  Seconds end_position{0};
  Fate fate = Fate::kUnknown;
};

/// Follows a timeline's voices through the engine's notifications: what each name stands for, which are alive, and the
/// answers to reports.
class TimelineVoices {
 public:
  TimelineVoices(Engine& engine, const TimelineTable& table, Timeline::ReportCallback on_report);

  /// Makes the name stand for the voices that are added with it from now on.
  void reuse_name(int name) { named_[name].emplace(); }
  void add(PlayedVoice played, std::optional<int> name);
  /// Nothing before the name's first play.
  const std::optional<std::vector<const PlayedVoice*>>& named(int name) const { return named_[name]; }

  void ask_report(const Cue& cue, Frame at);
  /// Reads the engine's notifications, and delivers the reports that are answered and are for frames before `now`.
  void collect(Frame now);

  bool reports_are_done() const { return reports_.empty(); }
  const std::map<Voice, PlayedVoice*>& alive() const { return alive_; }
  /// The latest frame on which a voice ended.
  Frame last_end() const { return last_end_; }

 private:
  struct Question {
    const Cue* cue;
    Frame frame;
    const PlayedVoice* played;
    std::optional<VoiceState> state;
    Seconds position{0};
    Fate fate = Fate::kScheduled;
  };

  void take(const Notification& notification);

  Engine& engine_;
  const TimelineTable& table_;
  Timeline::ReportCallback on_report_;
  std::deque<PlayedVoice> played_;
  std::map<Voice, PlayedVoice*> alive_;
  std::vector<std::optional<std::vector<const PlayedVoice*>>> named_;
  std::deque<Question> reports_;
  /// The reports that the engine has yet to answer. Those of one voice are in order.
  std::multimap<Voice, Question*> unanswered_;
  Frame last_end_ = 0;
};

}  // namespace sori
