#include "engine/design/player.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "engine/calls/playing.hpp"
#include "engine/core.hpp"
#include "engine/design/draws.hpp"

namespace sori {

namespace {

template <class T>
void fetch_into_cache(const T& thing) {
  constexpr std::size_t kCacheLine = 64;
  const auto* const bytes = reinterpret_cast<const char*>(&thing);
  for (std::size_t offset = 0; offset < sizeof(T); offset += kCacheLine) hwy::Prefetch(bytes + offset);
  hwy::Prefetch(bytes + sizeof(T) - 1);
}

}  // namespace

Frame DesignPlayer::frame_of(Frame at) const {
  return std::max(core_.dispatcher.frame_for(at), core_.mixer.frontier());
}

Voice DesignPlayer::play(SoundRecord& sound, const PlayOptions& options) {
  for (const Ticket ticket : needless_) core_.dispatcher.cancel(ticket);
  needless_.clear();
  // So that the other variations are ready when their turn comes.
  if (!sound.chooser->has_played()) core_.library.fetch_all(sound);
  return sound.chooser->design->draws.empty() ? play_layers(sound, options)
                                              : play_layers(sound, draw_options(sound, options));
}

// A designed play writes to so many places that it would otherwise spend a third of its time waiting for memory.
void DesignPlayer::warm_up(std::uint32_t index) {
  if (index >= layers_.size()) return;
  fetch_into_cache(core_.voices[index]);
  fetch_into_cache(layers_[index]);
  fetch_into_cache(roles_[index]);
  fetch_into_cache(core_.mixer.history().storage_of(index));
}

Voice DesignPlayer::play_layers(SoundRecord& sound, const PlayOptions& options) {
  LayerChooser& chooser = *sound.chooser;
  const Design& design = *chooser.design;
  const int rate = core_.config.rate;
  const auto frames = [&](RandomRange span) { return static_cast<Frame>(chooser.draw(span) * rate * 2 + 1) / 2; };
  const Frame frame = frame_of(options.at);
  const Frame cooldown = design.cooldown ? frames(*design.cooldown) : 0;
  const Frame merge = design.merge ? frames(*design.merge) : -1;
  StartValues initial(options, sound.settings);
  draw_start_values(chooser, options, initial);
  const bool is_refused =
      chooser.refuses_at > 0 && refusals_.standing(sound.handle, initial.priority, frame) >= chooser.refuses_at;
  const std::span<const ChosenLayer> choices =
      chooser.choose(frame, std::max(cooldown, merge + 1), is_refused, rate, switch_values_);

  Layer* lead = nullptr;
  std::uint32_t last = kNoIndex;
  for (const ChosenLayer& choice : choices) {
    const Voice voice = core_.voices.open(core_.renderer.delivered());
    if (!voice) break;
    warm_up(core_.voices.upcoming());
    if (voice.index >= layers_.size()) {
      roles_.grow_to(voice.index + 1);
      layers_.grow_to(voice.index + 1);
    }
    Layer& layer = *::new (&layers_[voice.index]) Layer;
    LayerRole& role = *::new (&roles_[voice.index]) LayerRole;
    if (lead == nullptr) lead = &layer;
    layer.voice = voice;
    layer.lead = lead->voice;
    layer.serial = ++serials_;
    layer.start = frame;
    layer.node = choice.node;
    role.lead = layer.lead.index;
    role.whole = &roles_[role.lead];
    role.cooldown = cooldown;
    role.merge = merge;
    if (last != kNoIndex) {
      role.queue = &role.whole->first_waiting_layer;
      roles_[last].next = layers_[last].next = voice.index;
    }
    last = voice.index;
  }
  if (lead == nullptr) return {};

  const bool is_one_command = lead->next == kNoIndex && !design.has_curves;
  std::optional<Dispatcher::Together> together;
  if (!is_one_command) together.emplace(core_.dispatcher);
  // The delay of the whole sound is one more on each layer, and its fade waits for that.
  const DesignNode& root = design.nodes.front();
  const Lateness late{root.delay ? chooser.draw(*root.delay) : 0,
                      root.delay ? std::exchange(initial.fade, {}).count() : 0};
  // The lead's play starts them all, so the mixer must know the others by then.
  const ChosenLayer* choice = choices.data();
  Frame length = 0;
  for (std::uint32_t index = lead->next; index != kNoIndex; index = layers_[index].next) {
    StartValues own = initial;
    length = std::max(length, start(sound, options, own, late, *++choice, layers_[index]));
  }
  length = std::max(length, start(sound, options, initial, late, choices.front(), *lead));
  if (length > 0 && !chooser.repeats()) refusals_.add({sound.handle, lead->voice, initial.priority, frame + length});
  return lead->voice;
}

Frame DesignPlayer::length_of(Sound source, const StartValues& initial) const {
  const Clip* const clip = core_.library[source.index].clip.get();
  if (clip == nullptr || initial.loop.on) return 0;
  const double seconds = (clip->info.length() - initial.from).count() / std::clamp(initial.pitch, kMinPitch, kMaxPitch);
  return std::llround(seconds * core_.config.rate);
}

Frame DesignPlayer::start(SoundRecord& sound, const PlayOptions& options, StartValues& initial, Lateness late,
                          const ChosenLayer& choice, Layer& layer) {
  const LayerChooser& chooser = *sound.chooser;
  const int file = chooser.design->nodes[choice.node].file;
  if (choice.low_pass >= 0 && !options.low_pass) initial.low_pass = choice.low_pass;
  if (choice.high_pass >= 0 && !options.high_pass) initial.high_pass = choice.high_pass;
  if (choice.loop == false) initial.loop = {};
  if (choice.loop == true && !initial.loop.on) initial.loop_by(options, sound.settings);
  if ((choice.loop || layer.voice != layer.lead) && initial.loop.on && initial.loop.count == 0)
    layers_[layer.lead.index].endless = true;

  LayerRole& role = roles_[layer.voice.index];
  role.trim.target = layer.volume = static_cast<float>(std::min<double>(choice.volume, kMaxVolume));
  role.pitch = layer.pitch = static_cast<float>(choice.pitch);
  layer.low_pass = initial.low_pass;
  layer.high_pass = initial.high_pass;
  if (chooser.design->has_curves) {
    take_curves(layer, chooser);
    role.trim.target = static_cast<float>(output(layer, {.sets = Curve::Sets::kVolume}, layer.start, false));
    role.pitch = static_cast<float>(output(layer, {.sets = Curve::Sets::kPitch}, layer.start, false));
  }
  role.file = static_cast<std::uint64_t>(file) << 32;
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
  start_layer(core_, sound, options, initial, {layer.voice, chooser.sources[file], &role});
  if (layer.curved != nullptr) follow(layer, options.at);
  return chooser.refuses_at > 0 ? length_of(chooser.sources[file], initial) : 0;
}

void DesignPlayer::voice_ended(std::uint32_t index) {
  Layer& layer = layers_[index];
  if (layer.lead != layer.voice && find(layer.lead) != nullptr) {
    for_each_layer(layers_[layer.lead.index], [&](Layer& other) {
      if (other.next == index) other.next = layer.next;
    });
  }
  layer.voice = {};
  if (layer.curved == nullptr) return;
  drop_curves(layer);
  for (const auto& [frame, ticket] : layer.curved->ahead) needless_.push_back(ticket);
  layer.curved.reset();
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
