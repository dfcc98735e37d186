#include "engine/design/player.hpp"

#include <algorithm>
#include <cmath>
#include <new>

#include "engine/core.hpp"
#include "engine/design/draws.hpp"
#include "engine/voices/launcher.hpp"

namespace sori {

Frame DesignPlayer::frame_of(Frame at) const {
  return std::max(core_.dispatcher.frame_for(at), core_.mixer.frontier());
}

Voice DesignPlayer::play(SoundRecord& sound, const PlayOptions& options) {
  if (!sound.chooser->has_played()) [[unlikely]] {
    sound.chooser->prepare(parameters_);
    // So that the other variations are ready when their turn comes.
    core_.library.fetch_all(sound);
  }
  if (sound.chooser->design->draws.empty()) [[likely]]
    return play_layers(sound, options);
  draw_options(sound, options, drawn_);
  return play_layers(sound, drawn_);
}

HWY_INLINE DesignPlayer::Layer& DesignPlayer::open_layers(const Launcher& launcher, const Play& play,
                                                          std::span<const ChosenLayer> choices) {
  const bool is_simple = play.initial.is_whole_clip() && play.delay == 0 && play.fade == 0 && !play.options.low_pass &&
                         !play.options.high_pass;
  const Family family = launcher.family();
  const Frame now = core_.renderer.delivered();
  Voice lead;
  LayerLaunch* first = nullptr;
  LayerLaunch** link = &first;
  for (const ChosenLayer& choice : choices) {
    const Voice voice = core_.voices.open(now, family, choice.source);
    if (!lead) lead = voice;
    if (voice.index >= layers_.size()) [[unlikely]] {
      core_.mixer.grow_layers(voice.index + 1);
      layers_.grow_to(voice.index + 1);
    }
    // Indices mostly come in runs, and in a flood of plays their memory is far from the cache.
    layers_.prefetch_after(voice.index, 16);
    SoundRecord& audio = core_.library[choice.source];
    Layer& layer =
        *::new (&layers_[voice.index]) Layer{{voice, nullptr, choice.values, {audio.clip.get()}}, lead, choice.node};
    *link = &layer;
    link = &layer.next;
    core_.library.voice_started(audio);
    if (choice.has_sends) [[unlikely]]
      core_.mixer.grow_curve_sends(voice.index + 1);
    if (!is_simple || !choice.is_simple || !audio.is_in_memory()) [[unlikely]]
      connect(launcher, play, choice, layer);
  }
  return static_cast<Layer&>(*first);
}

Voice DesignPlayer::play_layers(SoundRecord& sound, const PlayOptions& options) {
  LayerChooser& chooser = *sound.chooser;
  const Design& design = *chooser.design;
  const int rate = core_.config.rate;
  const auto frames = [&](RandomRange span) { return static_cast<Frame>(chooser.draw(span) * rate * 2 + 1) / 2; };
  Launcher launcher(core_, sound, options);
  const Frame frame = std::max(launcher.due(), core_.mixer.frontier());
  const Frame cooldown = design.cooldown ? frames(*design.cooldown) : 0;
  const Frame merge = design.merge ? frames(*design.merge) : -1;
  Play play{sound, options, StartValues(options, sound.settings)};
  draw_start_values(chooser, options, play.initial);
  const bool is_refused =
      chooser.refuses_at > 0 && refusals_.standing(sound.handle, play.initial.priority, frame) >= chooser.refuses_at;
  std::span<const ChosenLayer> choices =
      chooser.choose(frame, std::max(cooldown, merge + 1), is_refused, rate, switch_values_);
  choices = choices.first(std::min(choices.size(), core_.voices.room()));
  if (const std::optional<RandomRange>& delay = design.nodes.front().delay) {
    play.delay = chooser.draw(*delay);
    play.fade = std::exchange(play.initial.fade, {}).count();
  }

  Layer& lead = open_layers(launcher, play, choices);
  launcher.launch({&lead, static_cast<int>(choices.size()), cooldown, merge}, play.initial);
  if (chooser.refuses_at > 0 && !chooser.repeats()) forecast(play, lead, frame);
  return lead.voice;
}

HWY_NOINLINE void DesignPlayer::connect(const Launcher& launcher, const Play& play, const ChosenLayer& choice,
                                        Layer& layer) {
  if (play.options.low_pass) layer.values.low_pass = -1;
  if (play.options.high_pass) layer.values.high_pass = -1;
  SoundRecord::Waiter wish{layer.voice, play.initial.loop, play.initial.from + Seconds(choice.from),
                           play.initial.held_pitch(choice.values.pitch)};
  if (choice.loop == false) wish.loop = {};
  if (choice.loop == true && !wish.loop.on) wish.loop = StartValues::loop_of(play.options, play.sound.settings);
  const bool is_endless = wish.loop.on && wish.loop.count == 0;
  if (is_endless && (choice.loop || layer.voice != layer.lead)) layers_[layer.lead.index].endless = true;

  // A delay is a silent lead-in, so that a pause holds it and a stop ends it. That passes at the layer's pitch.
  const double delay = play.delay + choice.delay;
  const double fade = std::max(play.fade, choice.fade);
  if (fade > 0 || (delay > 0 && wish.from.count() > 0)) {
    layer.onset = std::clamp(wish.from, Seconds(0), kMaxPosition).count();
    layer.fade = static_cast<std::int32_t>(fade * core_.config.rate);
  }
  layer.delay = static_cast<float>(delay);
  wish.from -= Seconds(delay * wish.pitch);
  launcher.connect(core_.library[choice.source], wish, layer.audio);
  // Audio that is reloaded crosses over in endless loops, even in those that the mixer has yet to hear of.
  if (is_endless) launcher.begin_history(layer.voice, layer.audio, wish.pitch);
}

// Notes until when the play will last if it is left alone, as far as that is known.
void DesignPlayer::forecast(const Play& play, const Layer& lead, Frame frame) {
  Frame length = 0;
  for (const LayerLaunch* layer = &lead; layer != nullptr; layer = layer->next) {
    const VoiceAudio& audio = layer->audio;
    if (audio.clip == nullptr || audio.path.start != audio.path.end) continue;
    const LayerCurves* const curves = layer->values.curves;
    float pitch = layer->values.pitch;
    if (const auto* const setting = curves != nullptr ? curves->find(Curve::Sets::kPitch) : nullptr)
      pitch = setting->output(pitch, [&](const auto& bound) { return parameters_.value({}, bound.curve->parameter); });
    const double seconds = static_cast<double>(audio.clip->info.frames - audio.from) / audio.clip->info.rate -
                           layer->delay * play.initial.held_pitch(layer->values.pitch);
    length = std::max<Frame>(
        length, std::llround((layer->delay + seconds / play.initial.held_pitch(pitch)) * core_.config.rate));
  }
  if (length > 0) refusals_.add({play.sound.handle, lead.voice, play.initial.priority, frame + length});
}

void DesignPlayer::voice_ended(std::uint32_t index) {
  Layer& layer = layers_[index];
  if (layer.lead == layer.voice) parameters_.voice_ended(index);
  layer.voice = {};
  edited_.erase(index);
}

const DesignPlayer::Layer* DesignPlayer::find(Voice voice) const {
  const bool alive = voice && voice.index < layers_.size() && layers_[voice.index].voice == voice;
  return alive ? &layers_[voice.index] : nullptr;
}

Voice DesignPlayer::lead_of(Voice voice) const {
  const Layer* const layer = find(voice);
  return layer != nullptr ? layer->lead : voice;
}

bool DesignPlayer::has_endless_layer(Voice voice) const {
  const Layer* const layer = find(voice);
  return layer != nullptr && layer->endless;
}

void DesignPlayer::set_parameter(Voice voice, std::string_view name, double value, std::int32_t fade, Frame at) {
  if (voice && find(voice) == nullptr) return;
  parameters_.set({.verb = Verb::kSetParameter, .target = voice, .value = value, .fade = fade, .at = at}, name);
}

double DesignPlayer::parameter(Voice voice, std::string_view name) const {
  return parameters_.value(find(voice) != nullptr ? voice : Voice(), name);
}

void DesignPlayer::set_switch(std::string_view name, std::string_view value, Frame at) {
  std::map<Frame, std::string>& values = switches_[std::string(name)];
  values[frame_of(at)] = value;
  const auto later = values.upper_bound(core_.mixer.frontier());
  if (later != values.begin()) values.erase(values.begin(), std::prev(later));
}

std::string_view DesignPlayer::switch_at(const std::string& name, Frame frame) const {
  const auto values = switches_.find(name);
  if (values == switches_.end()) return {};
  const auto later = values->second.upper_bound(frame);
  return later == values->second.begin() ? std::string_view() : std::prev(later)->second;
}

}  // namespace sori
