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
  if (needless_.empty() && sound.chooser->has_played() && sound.chooser->design->draws.empty()) [[likely]]
    return play_layers(sound, options);
  return prepare_and_play(sound, options);
}

HWY_NOINLINE Voice DesignPlayer::prepare_and_play(SoundRecord& sound, const PlayOptions& options) {
  for (const Ticket ticket : needless_) core_.dispatcher.cancel(ticket);
  needless_.clear();
  // So that the other variations are ready when their turn comes.
  if (!sound.chooser->has_played()) core_.library.fetch_all(sound);
  return sound.chooser->design->draws.empty() ? play_layers(sound, options)
                                              : play_layers(sound, draw_options(sound, options));
}

HWY_INLINE DesignPlayer::Layer* DesignPlayer::open_layer(Frame start) {
  const Voice voice = core_.voices.open(core_.renderer.delivered());
  if (!voice) [[unlikely]]
    return nullptr;
  if (voice.index >= layers_.size()) [[unlikely]]
    layers_.grow_to(voice.index + 1);
  // Indices mostly come in runs, and in a flood of plays their memory is far from the cache.
  layers_.prefetch_after(voice.index, 4);
  Layer& layer = *::new (&layers_[voice.index]) Layer;
  layer.voice = voice;
  layer.start = start;
  return &layer;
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
  StartValues initial(options, sound.settings);
  draw_start_values(chooser, options, initial);
  const bool is_refused =
      chooser.refuses_at > 0 && refusals_.standing(sound.handle, initial.priority, frame) >= chooser.refuses_at;
  std::span<const ChosenLayer> choices =
      chooser.choose(frame, std::max(cooldown, merge + 1), is_refused, rate, switch_values_);
  const ChosenLayer& first_choice = choices.front();

  Layer* const lead = open_layer(frame);
  lead->role.cooldown = cooldown;
  lead->role.merge = merge;
  // The delay of the whole sound is one more on each layer, and its fade waits for that.
  const DesignNode& root = design.nodes.front();
  const Lateness late{root.delay ? chooser.draw(*root.delay) : 0,
                      root.delay ? std::exchange(initial.fade, {}).count() : 0};

  const Dispatcher::Burst burst(core_.dispatcher);
  Frame length = 0;
  // The lead's play starts them all, so it goes last, when the mixer knows the others.
  for (Layer *last = lead, *layer = nullptr; layer != lead; last = layer) {
    layer = choices.size() > 1 ? open_layer(frame) : nullptr;
    const ChosenLayer& choice = layer != nullptr ? choices[1] : first_choice;
    if (layer != nullptr) {
      choices = choices.subspan(1);
      layer->role.queue = &lead->role.first_waiting_layer;
      last->role.next = last->next = layer->voice.index;
    } else {
      layer = lead;
    }
    layer->lead = lead->voice;
    layer->role.lead = lead->voice.index;
    layer->role.whole = &lead->role;
    length = std::max(length, start(launcher, sound, options, initial, late, choice, *layer));
  }
  if (length > 0 && !chooser.repeats()) refusals_.add({sound.handle, lead->voice, initial.priority, frame + length});
  return lead->voice;
}

Frame DesignPlayer::length_of(const SoundRecord& audio, Seconds from, float pitch) const {
  if (audio.clip == nullptr) return 0;
  const double seconds = (audio.clip->info.length() - from).count() / std::clamp(pitch, kMinPitch, kMaxPitch);
  return std::llround(seconds * core_.config.rate);
}

HWY_INLINE Frame DesignPlayer::start(Launcher& launcher, SoundRecord& sound, const PlayOptions& options,
                                     StartValues initial, Lateness late, const ChosenLayer& choice, Layer& layer) {
  LayerChooser& chooser = *sound.chooser;
  if (choice.low_pass >= 0 && !options.low_pass) initial.low_pass = choice.low_pass;
  if (choice.high_pass >= 0 && !options.high_pass) initial.high_pass = choice.high_pass;
  if (choice.loop == false) initial.loop = {};
  if (choice.loop == true && !initial.loop.on) initial.loop = StartValues::loop_of(options, sound.settings);
  if ((choice.loop || layer.voice != layer.lead) && initial.loop.on && initial.loop.count == 0)
    layers_[layer.lead.index].endless = true;

  LayerRole& role = layer.role;
  layer.node = choice.node;
  role.trim.target = layer.volume = static_cast<float>(std::min<double>(choice.volume, kMaxVolume));
  role.pitch = layer.pitch = static_cast<float>(choice.pitch);
  layer.low_pass = initial.low_pass;
  layer.high_pass = initial.high_pass;
  if (chooser.design->has_curves) take_curves(layer, chooser);
  bool needs_orders = false;
  if (layer.curves != nullptr) {
    const CurveStart curved = start_curves(layer);
    initial.low_pass = curved.low_pass;
    initial.high_pass = curved.high_pass;
    needs_orders = curved.needs_orders;
  }
  role.file = static_cast<std::uint64_t>(choice.file) << 32;
  role.pan = static_cast<float>(choice.pan);
  role.verb_pitch = initial.pitch;
  initial.pitch *= role.pitch;
  initial.pan += role.pan;
  initial.from += Seconds(choice.from);

  // A delay is a silent lead-in, so that a pause holds it and a stop ends it. That passes at the layer's pitch.
  const double delay = late.delay + choice.delay;
  const double fade = std::max(late.fade, choice.fade);
  if (fade > 0 || (delay > 0 && initial.from.count() > 0)) {
    role.onset = std::clamp(initial.from, Seconds(0), kMaxPosition).count();
    role.entry_fade = static_cast<Frame>(fade * core_.config.rate);
  }
  if (delay > 0) initial.from -= Seconds(delay * std::clamp(initial.pitch, kMinPitch, kMaxPitch));
  VoiceRecord& record = core_.voices[layer.voice.index];
  record.source = choice.source;
  SoundRecord& audio = core_.library[choice.source];
  core_.library.voice_started(audio);
  launcher.launch(layer.voice, record, audio, initial, &role);
  if (needs_orders) follow(layer, options.at);
  return chooser.refuses_at > 0 && !initial.loop.on ? length_of(audio, initial.from, initial.pitch) : 0;
}

void DesignPlayer::voice_ended(std::uint32_t index) {
  Layer& layer = layers_[index];
  if (layer.lead != layer.voice && find(layer.lead) != nullptr) {
    for_each_layer(layers_[layer.lead.index], [&](Layer& other) {
      if (other.next == index) other.next = layer.next;
    });
  }
  layer.voice = {};
  drop_curves(layer);
  if (layer.moves == nullptr) return;
  for (const auto& [frame, ticket] : layer.moves->ahead) needless_.push_back(ticket);
  layer.moves.reset();
}

const DesignPlayer::Layer* DesignPlayer::find(Voice voice) const {
  const bool alive = voice && voice.index < layers_.size() && layers_[voice.index].voice == voice;
  return alive ? &layers_[voice.index] : nullptr;
}

Voice DesignPlayer::lead_of(Voice voice) const {
  const Layer* const layer = find(voice);
  return layer != nullptr ? layer->lead : voice;
}

Result<Ticket> DesignPlayer::set_send(Order order, Bus to) {
  if (!order.target.is_voice || find({order.target.index, order.target.generation}) == nullptr)
    return core_.routing.set_send(order, to);
  const Dispatcher::Together together(core_.dispatcher, std::exchange(order.at, kNow));
  Result<Ticket> sent;
  for_each_layer(layers_[order.target.index], [&](const Layer& layer) {
    order.target = layer.voice;
    if (sent) sent = core_.routing.set_send(order, to);
  });
  return sent.map([&](Ticket) { return together.ticket; });
}

bool DesignPlayer::has_endless_layer(Voice voice) const {
  const Layer* const layer = find(voice);
  return layer != nullptr && layer->endless;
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
