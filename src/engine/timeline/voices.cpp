#include "engine/timeline/voices.hpp"

#include <algorithm>
#include <utility>

namespace sori {

TimelineVoices::TimelineVoices(Engine& engine, const TimelineTable& table, Timeline::ReportCallback on_report)
    : engine_(engine), table_(table), on_report_(std::move(on_report)), named_(table.voice_names.size()) {}

void TimelineVoices::add(PlayedVoice played, std::optional<int> name) {
  // Two music cues may mean one voice.
  const auto known = alive_.find(played.voice);
  PlayedVoice& kept = known != alive_.end() ? *known->second : played_.emplace_back(played);
  if (kept.voice) alive_.emplace(kept.voice, &kept);
  if (name) named_[*name]->push_back(&kept);
}

void TimelineVoices::ask_report(const Cue& cue, Frame at) {
  const auto& voices = named_[cue.subject.number];
  if (!voices || voices->empty()) {
    reports_.push_back({&cue, at, nullptr, voices ? VoiceState::kStopped : VoiceState::kPending});
    return;
  }
  for (const PlayedVoice* played : *voices) {
    Question& question = reports_.emplace_back(Question{&cue, at, played});
    if (alive_.contains(played->voice)) {
      unanswered_.emplace(played->voice, &question);
      engine_.report(played->voice, at);
    } else {
      question.state = VoiceState::kStopped;
    }
  }
}

void TimelineVoices::take(const Notification& notification) {
  if (notification.kind == Notification::Kind::kFinished) {
    last_end_ = std::max(last_end_, notification.frame);
    const auto found = alive_.find(notification.voice);
    if (found == alive_.end()) return;
    found->second->end = notification.frame;
    found->second->end_position = notification.position;
    found->second->fate = notification.fate;
    alive_.erase(found);
    const auto [first, last] = unanswered_.equal_range(notification.voice);
    for (auto entry = first; entry != last; ++entry) entry->second->state = VoiceState::kStopped;
    unanswered_.erase(first, last);
  } else if (notification.kind == Notification::Kind::kReport) {
    const auto found = unanswered_.lower_bound(notification.voice);
    if (found == unanswered_.end() || found->first != notification.voice) return;
    if (notification.frame < found->second->frame) return;
    found->second->state = notification.state;
    found->second->position = notification.position;
    found->second->fate = notification.fate;
    unanswered_.erase(found);
  }
}

void TimelineVoices::collect(Frame now) {
  while (const auto notification = engine_.poll()) take(*notification);
  for (; !reports_.empty() && reports_.front().state && reports_.front().frame < now; reports_.pop_front()) {
    // Of the voices that a music cue may have meant, the newest that lives answers, or else the oldest.
    while (reports_.size() > 1 && reports_[1].cue == reports_[0].cue &&
           reports_[0].played->cue->verb == Cue::Verb::kMusic) {
      if (!reports_[1].state) return;
      if (reports_[1].state == VoiceState::kStopped) reports_[1] = reports_[0];
      reports_.pop_front();
    }
    const Question& question = reports_.front();
    const PlayedVoice* played = question.played;
    const bool had_ended =
        question.state == VoiceState::kStopped && played && played->end && played->end <= question.frame;
    if (!on_report_) continue;
    on_report_({.at = Seconds(question.cue->at),
                .name = std::string(table_.voice_names[question.cue->subject.number]),
                .state = *question.state,
                .position = had_ended ? played->end_position : question.position,
                .fate = had_ended ? played->fate : question.fate});
  }
}

}  // namespace sori
