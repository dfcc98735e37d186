#include "engine/designer.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "engine/casting_draws.hpp"
#include "engine/core.hpp"
#include "engine/playing.hpp"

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

Frame Designer::frame_of(Frame at) const { return std::max(core_.dispatcher.frame_for(at), core_.mixer.frontier()); }

Voice Designer::play(SoundRecord& sound, const PlayOptions& options) {
  for (const Ticket ticket : needless_) core_.dispatcher.cancel(ticket);
  needless_.clear();
  // So that the other variations are ready when their turn comes.
  if (!sound.casting->has_played()) core_.library.fetch_all(sound);
  return sound.casting->design->draws.empty() ? cast(sound, options) : cast(sound, draw_options(sound, options));
}

// A designed play writes to so many places that it would otherwise spend a third of its time waiting for memory.
void Designer::warm_up(std::uint32_t index) {
  if (index >= layers_.size()) return;
  fetch_into_cache(core_.voices[index]);
  fetch_into_cache(layers_[index]);
  fetch_into_cache(roles_[index]);
  fetch_into_cache(core_.mixer.history().storage_of(index));
}

Voice Designer::cast(SoundRecord& sound, const PlayOptions& options) {
  Casting& casting = *sound.casting;
  const Design& design = *casting.design;
  const int rate = core_.config.rate;
  const auto frames = [&](Span span) { return static_cast<Frame>(casting.draw(span) * rate * 2 + 1) / 2; };
  const Frame frame = frame_of(options.at);
  const Frame cooldown = design.cooldown ? frames(*design.cooldown) : 0;
  const Frame merge = design.merge ? frames(*design.merge) : -1;
  Opening opening(options, sound.settings);
  draw_opening(casting, options, opening);
  const bool is_refused =
      casting.refuses_at > 0 && refusals_.standing(sound.handle, opening.priority, frame) >= casting.refuses_at;
  const std::span<const CastLayer> casts =
      casting.cast(frame, std::max(cooldown, merge + 1), is_refused, rate, switch_values_);

  Layer* lead = nullptr;
  std::uint32_t last = kNoIndex;
  for (const CastLayer& cast : casts) {
    const Voice voice = core_.voices.open(core_.renderer.delivered());
    if (!voice) break;
    warm_up(core_.voices.upcoming());
    if (voice.index >= layers_.size()) {
      roles_.grow_to(voice.index + 1);
      layers_.grow_to(voice.index + 1);
    }
    Layer& layer = *::new (&layers_[voice.index]) Layer;
    Role& role = *::new (&roles_[voice.index]) Role;
    if (lead == nullptr) lead = &layer;
    layer.voice = voice;
    layer.lead = lead->voice;
    layer.serial = ++serials_;
    layer.start = frame;
    layer.node = cast.node;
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
  const Lateness late{root.delay ? casting.draw(*root.delay) : 0,
                      root.delay ? std::exchange(opening.fade, {}).count() : 0};
  // The lead's play starts them all, so the mixer must know the others by then.
  const CastLayer* cast = casts.data();
  Frame length = 0;
  for (std::uint32_t index = lead->next; index != kNoIndex; index = layers_[index].next) {
    Opening own = opening;
    length = std::max(length, start(sound, options, own, late, *++cast, layers_[index]));
  }
  length = std::max(length, start(sound, options, opening, late, casts.front(), *lead));
  if (length > 0 && !casting.repeats()) refusals_.add({sound.handle, lead->voice, opening.priority, frame + length});
  return lead->voice;
}

Frame Designer::length_of(Sound source, const Opening& opening) const {
  const Clip* const clip = core_.library[source.index].clip.get();
  if (clip == nullptr || opening.loop.on) return 0;
  const double seconds = (clip->info.length() - opening.from).count() / std::clamp(opening.pitch, kMinPitch, kMaxPitch);
  return std::llround(seconds * core_.config.rate);
}

Frame Designer::start(SoundRecord& sound, const PlayOptions& options, Opening& opening, Lateness late,
                      const CastLayer& cast, Layer& layer) {
  const Casting& casting = *sound.casting;
  const int file = casting.design->nodes[cast.node].file;
  if (cast.low_pass >= 0 && !options.low_pass) opening.low_pass = cast.low_pass;
  if (cast.high_pass >= 0 && !options.high_pass) opening.high_pass = cast.high_pass;
  if (cast.loop == false) opening.loop = {};
  if (cast.loop == true && !opening.loop.on) opening.loop_by(options, sound.settings);
  if ((cast.loop || layer.voice != layer.lead) && opening.loop.on && opening.loop.count == 0)
    layers_[layer.lead.index].endless = true;

  Role& role = roles_[layer.voice.index];
  role.trim.target = layer.volume = static_cast<float>(std::min<double>(cast.volume, kMaxVolume));
  role.pitch = layer.pitch = static_cast<float>(cast.pitch);
  layer.low_pass = opening.low_pass;
  layer.high_pass = opening.high_pass;
  if (casting.design->has_curves) {
    take_curves(layer, casting);
    role.trim.target = static_cast<float>(output(layer, {.sets = Curve::Sets::kVolume}, layer.start, false));
    role.pitch = static_cast<float>(output(layer, {.sets = Curve::Sets::kPitch}, layer.start, false));
  }
  role.file = static_cast<std::uint64_t>(file) << 32;
  role.pan = static_cast<float>(cast.pan);
  role.verb_pitch = opening.pitch;
  opening.pitch *= role.pitch;
  opening.pan += role.pan;
  opening.from += Seconds(cast.from);

  // A delay is a silent lead-in, so that a pause holds it and a stop ends it. That passes at the layer's pitch.
  const double delay = late.delay + cast.delay;
  const double fade = std::max(late.fade, cast.fade);
  if (fade > 0 || (delay > 0 && opening.from.count() > 0)) {
    role.onset = std::clamp(opening.from, Seconds(0), kMaxPosition).count();
    role.entry_fade = static_cast<Frame>(fade * core_.config.rate);
  }
  if (delay > 0) opening.from -= Seconds(delay * std::clamp(opening.pitch, kMinPitch, kMaxPitch));
  start_layer(core_, sound, options, opening, {layer.voice, casting.sources[file], &role});
  if (layer.curved != nullptr) follow(layer, options.at);
  return casting.refuses_at > 0 ? length_of(casting.sources[file], opening) : 0;
}

void Designer::voice_ended(std::uint32_t index) {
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

const Designer::Layer* Designer::find(Voice voice) const {
  const bool alive = voice && voice.index < layers_.size() && layers_[voice.index].voice == voice;
  return alive ? &layers_[voice.index] : nullptr;
}

Voice Designer::lead_of(Voice voice) const {
  const Layer* const layer = find(voice);
  return layer != nullptr ? layer->lead : voice;
}

Result<Ticket> Designer::set_send(Order order, Bus to) {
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

bool Designer::has_endless_layer(Voice voice) const {
  const Layer* const layer = find(voice);
  return layer != nullptr && layer->endless;
}

void Designer::set_switch(std::string_view name, std::string_view value, Frame at) {
  std::map<Frame, std::string>& values = switches_[std::string(name)];
  values[frame_of(at)] = value;
  const auto later = values.upper_bound(core_.mixer.frontier());
  if (later != values.begin()) values.erase(values.begin(), std::prev(later));
}

std::string_view Designer::switch_at(const std::string& name, Frame frame) const {
  const auto values = switches_.find(name);
  if (values == switches_.end()) return {};
  const auto later = values->second.upper_bound(frame);
  return later == values->second.begin() ? std::string_view() : std::prev(later)->second;
}

}  // namespace sori
