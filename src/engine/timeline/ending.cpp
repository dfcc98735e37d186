#include "engine/timeline/ending.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/banks/install.hpp"
#include "engine/core.hpp"

namespace sori {
namespace {

bool has_endless_layer(const Engine& engine, Voice voice) {
  EngineCore& core = core_of(engine);
  const EngineCore::Lock lock(core);
  return core.design_player.has_endless_layer(voice);
}

}  // namespace

TimelineEnding::TimelineEnding(const Engine& engine, const TimelineTable& table, const TimelineSounds& sounds,
                               const TimelineVoices& voices)
    : engine_(engine),
      table_(table),
      sounds_(sounds),
      voices_(voices),
      finished_sounds_(table.bank.sounds.size()),
      finished_buses_(table.bank.buses.size()),
      finished_emitters_(table.emitter_names.size()) {}

void TimelineEnding::note(const Cue& cue, std::size_t turn) {
  if (cue.verb == Cue::Verb::kSetPitch) highest_pitch_ = std::max(highest_pitch_, cue.value);
  if (cue.verb != Cue::Verb::kFinishLoop) return;
  if (cue.subject.kind == Cue::Subject::Kind::kBus) {
    finished_buses_[cue.subject.number] = turn;
  } else if (cue.subject.kind == Cue::Subject::Kind::kEmitter) {
    finished_emitters_[cue.subject.number] = turn;
  } else if (cue.subject.kind != Cue::Subject::Kind::kName) {
    for (const int sound : sounds_.members(cue.subject)) finished_sounds_[sound] = turn;
  } else if (const auto& named = voices_.named(cue.subject.number)) {
    for (const PlayedVoice* played : *named) finished_voices_.insert(played->voice);
  }
}

bool TimelineEnding::was_told_to_finish(const PlayedVoice& played) const {
  const std::optional<int> emitter = table_.plays[played.cue->detail].emitter;
  if (emitter && finished_emitters_[*emitter] > played.turn) return true;
  const std::optional<int> own_bus = table_.plays[played.cue->detail].keys.bus;
  std::optional<int> bus = own_bus.value_or(table_.bank.sounds[played.sound].keys.bus.value_or(kSfxBus));
  for (; bus; bus = table_.bank.buses[*bus].parent) {
    if (finished_buses_[*bus] > played.turn) return true;
  }
  return finished_buses_[kMasterBus] > played.turn || finished_sounds_[played.sound] > played.turn ||
         finished_voices_.contains(played.voice);
}

Result<> TimelineEnding::check(const PlayedVoice& played, Seconds now) const {
  const auto refuse = [&](std::string_view why) {
    return fail(fmt::format(R"({}: {}; stop it, or give the timeline a "length")", played.cue->place.describe(), why));
  };
  const VoiceState state = engine_.state(played.voice);
  if (state == VoiceState::kStopped) return {};
  if (state == VoiceState::kPaused) return refuse("this sound never ends, because it is left paused");

  const PlayKeys& keys = table_.plays[played.cue->detail].keys;
  const SoundSettings& settings = sounds_.settings(played.sound);
  const AudioInfo& clip = sounds_.clip(played.sound);
  const LoopRegion loop = loop_region(keys, clip, settings.loop_region).value_or(LoopRegion());
  const auto seconds = [&](Frame frames) { return static_cast<double>(frames) / clip.rate; };
  const double position = engine_.position(played.voice).count();
  const bool loops = keys.loop.value_or(settings.loop) && position < seconds(loop.end) && !was_told_to_finish(played);
  const int passes = keys.loop_count.value_or(settings.loop_count);
  const bool layer_loops = has_endless_layer(engine_, played.voice) && !was_told_to_finish(played);
  if ((loops && passes == 0) || layer_loops) return refuse("this sound never ends, because it loops");

  const double fastest = std::max<double>(keys.pitch * settings.pitch, highest_pitch_ * std::max(settings.pitch, 1.0F));
  const double rest = now.count() + (seconds(clip.frames) - position) / fastest;
  const double all_passes = loops ? played.cue->at + (passes - 1) * seconds(loop.end - loop.start) / fastest : 0;
  if (std::max(rest, all_passes) <= kMaxTimelineSeconds) return {};
  return refuse(fmt::format("this sound goes on past the limit of {} hours", kMaxTimelineSeconds / 3600));
}

}  // namespace sori
