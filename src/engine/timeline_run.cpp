#include "engine/timeline_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/bank_install.hpp"
#include "engine/bank_routing.hpp"
#include "engine/bank_score.hpp"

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
      effects_(engine_, *table_, sounds_.buses(), *config.files, config.codecs, problems),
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

Result<> TimelineRun::post(const Cue& cue, Frame at) {
  ending_.note(cue, turn_);
  const int number = cue.subject.number;
  switch (cue.verb) {
    case Cue::Verb::kPlay:
      return play(cue, at);
    case Cue::Verb::kMusic:
      return change_music(cue, at);
    case Cue::Verb::kEffect:
      return effects_.post(cue, at);
    case Cue::Verb::kSetNamedValue: {
      const auto [name, word] = table_->named_values[cue.detail];
      word.empty() ? engine_.set_parameter(name, cue.value, Seconds(cue.fade), at) : engine_.set_switch(name, word, at);
      break;
    }
    case Cue::Verb::kReport:
      voices_.ask_report(cue, at);
      break;
    case Cue::Verb::kLoad:
      for (const int sound : sounds_.members(cue.subject)) sounds_.load(sound);
      break;
    case Cue::Verb::kUnload:
      for (const int sound : sounds_.members(cue.subject)) sounds_.unload(sound, at);
      break;
    case Cue::Verb::kAddToTag:
      sounds_.add_to_tag(cue.detail, number, at);
      break;
    case Cue::Verb::kRemoveFromTag:
      sounds_.remove_from_tag(cue.detail, number, at);
      break;
    case Cue::Verb::kClearTag:
      for (const int sound : sounds_.members(cue.subject)) sounds_.remove_from_tag(number, sound, at);
      break;
    default:
      if (space_.post(cue, at)) break;
      if (cue.subject.kind == Cue::Subject::Kind::kEmitter) {
        post_verb(cue, space_.emitter(number), at);
      } else if (cue.subject.kind != Cue::Subject::Kind::kName) {
        post_verb(cue, sounds_.target(cue.subject), at);
      } else if (const auto& named = voices_.named(number)) {
        for (const PlayedVoice* played : *named) {
          if (!space_.post(cue, played->voice, at)) post_verb(cue, played->voice, at);
        }
      } else {
        warn(cue, fmt::format("{} has not been played yet, so this does nothing", quote(table_->voice_names[number])));
      }
  }
  return {};
}

Result<PlayOptions> TimelineRun::prepare_play(const Cue& cue, const PlayEntry& entry, int sound, Frame at) {
  const auto& [keys, name, emitter] = entry;
  for (const int tag : keys.tags) sounds_.add_to_tag(tag, sound, at);
  PlayOptions options{.volume = keys.volume,
                      .pitch = keys.pitch,
                      .pan = keys.pan,
                      .loop = keys.loop,
                      .bus = keys.bus ? sounds_.bus(*keys.bus) : Bus(),
                      .priority = keys.priority,
                      .at = at};
  options.sends = sends_of(keys.sends, sounds_.buses());
  if (emitter) options.emitter = space_.emitter(*emitter);
  if (keys.space) keys.space->apply_to(options, sounds_.settings(sound).spatial);
  if (keys.from) options.from = Seconds(*keys.from);
  if (keys.fade) options.fade = Seconds(*keys.fade);
  if (keys.loop == true) options.loop_count = keys.loop_count;
  if (keys.loop == true && keys.has_loop_points()) {
    const auto region = loop_region(keys, sounds_.clip(sound), sounds_.settings(sound).loop_region);
    if (!region) return fail(fmt::format("{}: {}", cue.place.describe(), region.error().message));
    options.loop_region = *region;
  }
  const Sound handle = sounds_.use(sound);
  // A stream that is not ready there only starts a little late, so a failure needs no handling.
  if (!is_offline_ && keys.from > 0.0) static_cast<void>(engine_.prepare(handle, *options.from));
  return options;
}

Result<> TimelineRun::play(const Cue& cue, Frame at) {
  --plays_left_;
  const PlayEntry& entry = table_->plays[cue.detail];
  if (entry.name) voices_.reuse_name(*entry.name);
  for (const int sound : sounds_.members(cue.subject)) {
    const Result<PlayOptions> options = prepare_play(cue, entry, sound, at);
    if (!options) return fail(options.error());
    voices_.add({engine_.play(sounds_.handle(sound), *options), &cue, turn_, sound}, entry.name);
  }
  return {};
}

Result<> TimelineRun::change_music(const Cue& cue, Frame at) {
  if (starts_a_voice(cue)) --plays_left_;
  const MusicCue& music = table_->music_cues[cue.detail];
  Result<PlayOptions> options = PlayOptions();
  for (const int sound : table_->bank.score.sounds_of(music.music)) {
    if (music.play && options) options = prepare_play(cue, table_->plays[*music.play], sound, at);
  }
  if (!options) return fail(options.error());
  return music_.post(cue, *options, at, turn_);
}

void TimelineRun::post_verb(const Cue& cue, Target target, Frame at) {
  const Seconds fade(cue.fade);
  const auto value = static_cast<float>(cue.value);
  // clang-format off
  switch (cue.verb) {
    case Cue::Verb::kStop:           engine_.stop(target, fade, at); break;
    case Cue::Verb::kPause:          engine_.pause(target, fade, at); break;
    case Cue::Verb::kResume:         engine_.resume(target, fade, at); break;
    case Cue::Verb::kSeek:           engine_.seek(target, Seconds(cue.value), fade, at); break;
    case Cue::Verb::kMute:           engine_.mute(target, fade, at); break;
    case Cue::Verb::kUnmute:         engine_.unmute(target, fade, at); break;
    case Cue::Verb::kSetVolume:      engine_.set_volume(target, value, fade, at); break;
    case Cue::Verb::kMultiplyVolume: engine_.multiply_volume(target, value, fade, at); break;
    case Cue::Verb::kSetPitch:       engine_.set_pitch(target, value, fade, at); break;
    case Cue::Verb::kSetPan:         engine_.set_pan(target, value, fade, at); break;
    case Cue::Verb::kSetSend:        static_cast<void>(engine_.set_send(target, sounds_.bus(cue.detail), value, fade, at)); break;
    case Cue::Verb::kSetLowPass:     engine_.set_low_pass(target, value, fade, at); break;
    case Cue::Verb::kSetHighPass:    engine_.set_high_pass(target, value, fade, at); break;
    case Cue::Verb::kSetOcclusion:   engine_.set_occlusion(target, value, fade, at); break;
    case Cue::Verb::kSetVoiceParameter:
      engine_.set_parameter({target.index, target.generation}, table_->named_values[cue.detail].name, cue.value, fade, at);
      break;
    case Cue::Verb::kFinishLoop:     engine_.finish_loop(target, at); break;
    default: break;
  }
  // clang-format on
}

}  // namespace sori
