#include "engine/recording/replay.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "effects/footprint.hpp"
#include "engine/buses/racks.hpp"
#include "engine/core.hpp"
#include "engine/output/engine_output.hpp"
#include "engine/recording/script_reader.hpp"

namespace sori {
namespace {

constexpr Frame kReplaySinkFrames = 16'384;

}  // namespace

Result<std::unique_ptr<Replay>> Replay::open(const TimelineTable& table, Config config) {
  if (config.output != Output::kOffline) {
    return fail(table.path + ": a recording needs an engine with offline output");
  }
  Problems problems;
  JsonFields fields(JsonValue({table.bank.documents.front().get(), 0}, problems));
  fields.read_header();
  RecordedEngine recorded{config.rate, 2, config.max_heard, config.max_voices};
  KeyReader header(fields["recording"], config.rate);
  engine_keys(header, recorded);
  header.fields.finish("a recording's engine");
  const JsonValue cues = fields.required("cues");

  config.rate = recorded.rate;
  config.channels = recorded.channels;
  config.max_heard = recorded.max_heard;
  config.max_voices = recorded.max_voices;
  config.record = false;
  // Each play has a handle of its own, and this is what gives an engine more of them.
  if (cues.is(JsonType::kList)) config.max_queued += static_cast<int>(cues.items().size());
  auto replay = std::make_unique<Replay>(recorded, config);
  replay->path_ = table.path;
  replay->length_ =
      replay->engine_.to_frames(Seconds(fields.required("length").number(0, kMaxTimelineSeconds).value_or(0)));
  ScriptReader(replay->core_, replay->tempo_, replay->script_).read(fields["files"], cues);
  for (const JsonValue missing : fields["missing"].items()) {
    const auto what = missing.text();
    if (what) replay->core_.logger.warn(fmt::format("{}: missing from this recording: {}", table.path, excerpt(*what)));
  }
  fields.finish("a recording");
  return problems.result().map([&] { return std::move(replay); });
}

Replay::Replay(const RecordedEngine& recorded, const Config& config)
    : engine_(config), core_(core_of(engine_)), live_(recorded.live), tempo_(core_.output->song_clock(), this) {
  core_.mixer.feedback().tape = this;
  core_.mixer.tickets().arm(ReplayScript::kKept);
}

Result<> Replay::render(const Timeline::Sink& sink, int block) {
  const int channels = engine_.channels();
  const std::size_t pull = std::max(block, 1) * std::size_t(channels);
  std::vector<float> piece;
  while (!finished()) {
    piece.resize(std::min(kReplaySinkFrames, length_ - engine_.frame()) * channels);
    for (std::size_t done = 0; done < piece.size(); done += pull) {
      core_.pull(std::span(piece).subspan(done, std::min(pull, piece.size() - done)), channels);
    }
    if (!outcome_) return outcome_;
    if (auto taken = sink(piece); !taken) return taken;
  }
  return {};
}

void Replay::begin_block(Frame start) {
  checks_ = 0;
  free_what_has_ended();
  for (auto& steps = script_.steps; !steps.empty() && steps.front().at <= start; steps.pop_front()) {
    ReplayScript::Step& step = steps.front();
    if (step.effect != nullptr) {
      if (!outcome_) continue;
      outcome_ = add_effect(*step.effect).map_error([&](const Error& error) {
        return Error{fmt::format("{}: the effect that is added at {:.3f} s: {}", path_,
                                 static_cast<double>(start) / engine_.rate(), error.message)};
      });
      continue;
    }
    if (const Verb verb = step.command.order.verb; verb == Verb::kPlay || verb == Verb::kAttach)
      open_feeds(step.command);
    core_.mixer.push(step.command);
  }
  core_.mixer.publish();
}

void Replay::free_what_has_ended() {
  core_.mixer.feedback().drain([this](const Event& event) {
    if (event.kind == Notification::Kind::kFinished) feeds_.erase(event.voice.index);
  });
  std::erase_if(links_, [this](const Chain::Link& link) {
    if (!link.released) return false;
    footprint_ -= footprints_.extract(link.id).mapped();
    return true;
  });
}

Result<> Replay::add_effect(const ReplayScript::NewEffect& wanted) {
  const std::size_t footprint = core_.racks->footprint_of(wanted.description);
  if (auto fits = fx::check_footprint(footprint_ + footprint); !fits) return fits;
  auto effect = make_effect(wanted.description, core_.config.files.get(), core_.config.codecs);
  if (!effect) return fail(effect.error());
  (*effect)->prepare(engine_.rate(), engine_.channels());
  footprint_ += footprints_[wanted.id] = footprint;
  Chain::Link& link = links_.emplace_back(std::move(*effect), engine_.rate(), wanted.side);
  link.id = wanted.id;
  link.after = wanted.after;
  if (wanted.side != nullptr) ++wanted.side->listeners;
  wanted.rack->chain.add(link);
  return {};
}

void Replay::open_feeds(Command& command) {
  Launch& launch = command.launch;
  const auto open = [&](std::uint32_t voice, VoiceAudio& audio, float pitch) {
    if (audio.clip == nullptr || audio.clip->samples != nullptr) return;
    const Demand first =
        first_demand(audio.clip->info, audio.path, audio.from, std::clamp(pitch, kMinPitch, kMaxPitch));
    audio.feed = (feeds_[voice] = core_.store.open_feed(script_.clips.at(audio.clip), first)).get();
  };
  open(command.order.target.index, launch.audio, launch.pitch);
  for (LayerLaunch* layer = launch.layers; layer != nullptr; layer = layer->next)
    open(layer->voice.index, layer->audio, launch.pitch * layer->values.pitch);
}

bool Replay::supplied(const Playback& voice, bool is_supplied) {
  return !script_.underruns.contains({voice.at, voice.handle.index, checks_++}) && is_supplied;
}

Tape::Gap Replay::gap(const Playback& voice, Gap missing) {
  const auto found = script_.underruns.find({voice.at, voice.handle.index, checks_++});
  return found != script_.underruns.end() ? found->second : missing;
}

float Replay::tempo(Frame start, float bpm) {
  const auto later = script_.tempos.upper_bound(start);
  return later != script_.tempos.begin() ? std::prev(later)->second : bpm;
}

}  // namespace sori
