#include "engine/timeline/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "bank/loop_points.hpp"
#include "engine/banks/install.hpp"
#include "engine/banks/score.hpp"

namespace sori {
namespace {

// Offline, a cue need only get ahead of the limiter's delay and the block in hand. Live, it must outlast a late update.
constexpr Seconds kOfflineLead{0.02};
constexpr Frame kOfflineLeadBlocks = 256;
constexpr Seconds kLiveLead{0.5};
constexpr Seconds kLiveStart{0.05};
constexpr Seconds kLongestTimelineTail{600};
constexpr int kMaxTimelineWarnings = 10;

Config timeline_config(const TimelineTable& table, Config config) {
  config.seed = table.seed.value_or(config.seed);
  config.max_voices = table.max_voices.value_or(std::max(config.max_voices, table.max_heard.value_or(0)));
  config.max_heard = std::min(table.max_heard.value_or(config.max_heard), config.max_voices);

  // Every cue may fall on one frame. One on a tag or on a tag's voices is a call for each sound.
  std::size_t calls = 0;
  std::size_t most_members = 1;
  for (const SoundEntry& sound : table.bank.sounds) most_members += sound.keys.tags.size();
  for (const Cue& cue : table.cues) {
    if (cue.verb == Cue::Verb::kPlay) calls += table.plays[cue.detail].keys.tags.size() + 3;
    calls += cue.verb == Cue::Verb::kUnload || cue.verb == Cue::Verb::kAddToTag ? 3 : 1;
  }
  calls += table.music_cues.size() * (8 + table.bank.buses.size()) + table.bank.score.ducks.size();
  for (const EffectCue& cue : table.effect_cues) calls += cue.values.size();
  calls += 2 * (table.bank.routing.sends.size() + table.bank.routing.effects.size());
  for (const SoundEntry& sound : table.bank.sounds) calls += 2 * sound.keys.sends.size();
  for (const PlayEntry& play : table.plays) calls += 2 * play.keys.sends.size();
  const auto room = static_cast<int>(std::min(calls + 4 * most_members + table.bank.buses.size(), kMaxJsonValues));
  config.max_scheduled += room;
  config.max_queued += room;
  return config;
}

}  // namespace

TimelineRun::TimelineRun(std::unique_ptr<const TimelineTable> table, const Config& config,
                         Timeline::ReportCallback on_report, Problems& problems)
    : table_(std::move(table)),
      log_(config.log),
      engine_(timeline_config(*table_, config)),
      sounds_(engine_, *table_, problems),
      effects_(engine_, *table_, sounds_.buses(), problems),
      space_(engine_, *table_, problems),
      voices_(engine_, *table_, std::move(on_report)),
      ending_(engine_, *table_, sounds_, voices_),
      is_offline_(config.output == Output::kOffline),
      lead_(is_offline_ ? engine_.to_frames(kOfflineLead) + kOfflineLeadBlocks : engine_.to_frames(kLiveLead)) {
  if (table_->length) end_ = engine_.to_frames(Seconds(*table_->length));
  order_cues();
  if (problems.count() > 0) return;
  install_score(engine_, table_->bank, sounds_.buses());
  check_loop_points(problems);
}

bool TimelineRun::starts_a_voice(const Cue& cue) const {
  return cue.verb == Cue::Verb::kMusic ? !table_->music_cues[cue.detail].music.is_silence()
                                       : cue.verb == Cue::Verb::kPlay;
}

void TimelineRun::order_cues() {
  for (const Cue& cue : table_->cues) {
    const Frame frame = engine_.to_frames(Seconds(cue.at));
    if (end_ && frame > *end_) {
      if (cue.verb == Cue::Verb::kReport) warn(cue, R"(this report is after the "length", so it is not made)");
      continue;
    }
    cues_.push_back({frame, &cue});
    if (starts_a_voice(cue)) {
      ++plays_left_;
      last_play_ = std::max(last_play_, frame);
    }
    if (cue.verb == Cue::Verb::kReport) continue;
    const bool outcome_waits = cue.verb == Cue::Verb::kStop || cue.verb == Cue::Verb::kPause;
    const Frame settled = frame + engine_.to_frames(Seconds(outcome_waits ? cue.fade : 0)) + 2 * lead_;
    next_ending_check_ = std::max(next_ending_check_, settled);
  }
  std::ranges::stable_sort(cues_, {}, &TimedCue::frame);
}

void TimelineRun::check_loop_points(Problems& problems) const {
  for (const Cue& cue : table_->cues) {
    if (cue.verb != Cue::Verb::kPlay || !table_->plays[cue.detail].keys.has_loop_points()) continue;
    for (const int sound : sounds_.members(cue.subject)) {
      const auto region =
          loop_region(table_->plays[cue.detail].keys, sounds_.clip(sound), sounds_.settings(sound).loop_region);
      if (!region) problems.add(cue.place.describe(), region.error().message);
    }
  }
}

Seconds TimelineRun::expected_length() const {
  if (table_->length) return Seconds(*table_->length);
  double length = 0;
  for (const Cue& cue : table_->cues) {
    const bool plays_a_sound = cue.verb == Cue::Verb::kPlay && cue.subject.kind == Cue::Subject::Kind::kSound;
    double lasts = cue.verb == Cue::Verb::kStop ? cue.fade : 0;
    if (plays_a_sound) {
      const PlayKeys& keys = table_->plays[cue.detail].keys;
      const AudioInfo& clip = sounds_.clip(cue.subject.number);
      const double once = static_cast<double>(clip.frames) / clip.rate;
      lasts = (once * std::max(keys.loop_count.value_or(1), 1) - keys.from.value_or(0)) / keys.pitch;
    }
    if (cue.verb != Cue::Verb::kReport) length = std::max(length, cue.at + lasts);
  }
  return Seconds(length);
}

void TimelineRun::warn(const Cue& cue, std::string_view message) {
  if (++warnings_ <= kMaxTimelineWarnings) log_.warn(fmt::format("{}: {}", cue.place.describe(), message));
}

Result<> TimelineRun::update() {
  if (!origin_) {
    origin_ = is_offline_ ? 0 : engine_.earliest_frame() + engine_.to_frames(kLiveStart);
    if (end_ && !is_offline_) engine_.stop(engine_.bus("master"), kDeclick, *origin_ + *end_ + 1);
  }
  const Frame now = frame();
  voices_.collect(*origin_ + now - lead_);
  music_.update();
  sounds_.release(*origin_ + now);
  for (; turn_ < cues_.size() && cues_[turn_].frame <= now + lead_; ++turn_) {
    if (auto posted = post(*cues_[turn_].cue, *origin_ + cues_[turn_].frame); !posted) return posted;
  }
  if (const Stats stats = engine_.stats(); stats.dropped_commands > 0 || stats.dropped_notifications > 0) {
    return fail(fmt::format("{}: near {:.3f} s, more happens at once than the engine can keep track of", table_->path,
                            static_cast<double>(now) / engine_.rate()));
  }
  return end_ ? Result<>() : find_end(now);
}

std::optional<Frame> TimelineRun::next_update() const {
  if (turn_ == cues_.size()) return {};
  return cues_[turn_].frame - lead_;
}

Frame TimelineRun::last_sound() const {
  return std::max(last_play_, std::max(voices_.last_end(), engine_.effect_activity().sounded_until) - *origin_);
}

// A voice's end is known within the lead. The silence after an echo may turn out to be a gap before another.
Frame TimelineRun::certain() const {
  if (end_) return std::min(frame(), *end_);
  return voices_are_over() ? std::min(frame() - lead_, last_sound()) : frame() - lead_;
}

Result<> TimelineRun::find_end(Frame now) {
  if (voices_are_over()) {
    if (*origin_ + now < music_.told_by()) return {};
    if (engine_.effect_activity().ran_until <= *origin_ + now) {
      end_ = last_sound();
    } else if (last_sound() > voices_.last_end() - *origin_ + engine_.to_frames(kLongestTimelineTail)) {
      return fail(
          fmt::format(R"({}: an effect still sounds {} minutes after the last sound; give the timeline a "length")",
                      table_->path, kLongestTimelineTail.count() / 60));
    }
    return {};
  }
  const Seconds position(static_cast<double>(now) / engine_.rate());
  if (position.count() > kMaxTimelineSeconds) {
    return fail(fmt::format("{}: it goes on past the limit of {} hours", table_->path, kMaxTimelineSeconds / 3600));
  }
  if (now < next_ending_check_) return {};
  next_ending_check_ = now + engine_.rate();
  for (const auto& [voice, played] : voices_.alive()) {
    if (played->cue->verb == Cue::Verb::kMusic) continue;
    if (auto checked = ending_.check(*played, position); !checked) return checked;
  }
  return music_.check_ending();
}

bool TimelineRun::finished() const {
  return origin_ && end_ && frame() >= *end_ && turn_ == cues_.size() && voices_.reports_are_done();
}

}  // namespace sori
