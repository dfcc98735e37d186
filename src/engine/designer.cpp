#include "engine/designer.hpp"

#include <algorithm>
#include <cmath>

#include "engine/core.hpp"

namespace sori {
namespace {

// What a play gives replaces the sound's ranges, or for volume and pitch multiplies them.
void draw_ranges(Casting& casting, PlayOptions& options) {
  const Design& design = *casting.design;
  const DesignNode& root = design.nodes.front();
  const auto real = [&](Span span) { return static_cast<float>(casting.draw(span)); };
  if (root.volume) options.volume *= real(*root.volume);
  if (root.pitch) options.pitch *= real(*root.pitch);
  if (root.pan && !options.pan) options.pan = real(*root.pan);
  if (root.low_pass && !options.low_pass) options.low_pass = real(*root.low_pass);
  if (root.high_pass && !options.high_pass) options.high_pass = real(*root.high_pass);
  if (root.from && !options.from) options.from = Seconds(casting.draw(*root.from));
  if (design.fade && !options.fade) options.fade = Seconds(casting.draw(*design.fade));
  if (design.priority && !options.priority) options.priority = casting.draw_whole(*design.priority);
  if (design.loop_count && !options.loop_count) options.loop_count = casting.draw_whole(*design.loop_count);
}

}  // namespace

Frame Designer::frame_of(Frame at) const { return std::max(core_.dispatcher.frame_for(at), core_.mixer.frontier()); }

Voice Designer::play(Sound sound, PlayOptions options) {
  for (const Ticket ticket : std::exchange(needless_, {})) core_.dispatcher.cancel(ticket);
  SoundRecord& record = core_.library[sound.index];
  Casting& casting = *record.casting;
  // So that the other variations are ready when their turn comes.
  if (!casting.has_played()) core_.library.fetch_all(record);
  const Design& design = *casting.design;
  const int rate = core_.config.rate;
  const Frame frame = frame_of(options.at);
  const Frame cooldown = design.cooldown ? std::llround(casting.draw(*design.cooldown) * rate) : 0;
  const Frame merge = design.merge ? std::llround(casting.draw(*design.merge) * rate) : -1;
  draw_ranges(casting, options);
  cast_.clear();
  casting.cast(
      static_cast<double>(frame) / rate, (static_cast<double>(std::max(cooldown, merge + 1)) - 0.5) / rate,
      [&](const std::string& name) { return switch_at(name, frame); }, cast_);

  Layer* lead = nullptr;
  Role* last = nullptr;
  for (CastLayer& cast : cast_) {
    const Voice voice = core_.voices.open(core_.renderer.delivered());
    if (!voice) break;
    roles_.grow_to(voice.index + 1);
    Layer& layer = layers_[voice.index];
    layer = {voice, lead ? lead->voice : voice, ++serials_, frame, std::move(cast), casting.design, casting.buses};
    Role& role = roles_[voice.index];
    role = {.whole = &roles_[layer.lead.index], .lead = layer.lead.index, .cooldown = cooldown, .merge = merge};
    if (lead == nullptr) {
      lead = &layer;
    } else {
      role.queue = &role.whole->first_waiting_layer;
      last->next = voice.index;
      lead->followers.push_back(voice);
    }
    last = &role;
  }
  if (lead == nullptr) return {};

  const bool is_one_command = lead->followers.empty() && lead->cast.curves.empty();
  std::optional<Dispatcher::Together> together;
  if (!is_one_command) together.emplace(core_.dispatcher);
  // The lead's play starts them all, so the mixer must know the others by then.
  for (const Voice follower : lead->followers) start(sound, options, layers_[follower.index]);
  start(sound, std::move(options), *lead);
  return lead->voice;
}

void Designer::start(Sound sound, PlayOptions options, Layer& layer) {
  const SoundRecord& record = core_.library[sound.index];
  const SoundSettings& settings = record.settings;
  const CastLayer& cast = layer.cast;
  Role& role = roles_[layer.voice.index];
  for (const Curve* curve : cast.curves) parameters_[curve->parameter].users.emplace(layer.serial, layer.voice.index);
  role.trim = Ramp(static_cast<float>(output(layer, {.sets = Curve::Sets::kVolume}, layer.start, false)));
  role.pitch = static_cast<float>(output(layer, {.sets = Curve::Sets::kPitch}, layer.start, false));
  role.file = static_cast<std::uint64_t>(cast.file) << 32;
  role.pan = static_cast<float>(cast.pan);
  role.verb_pitch = options.pitch * settings.pitch;

  options.pitch *= role.pitch;
  options.pan = options.pan.value_or(settings.pan) + role.pan;
  // A delay is a silent lead-in, so that a pause holds it and a stop ends it. That passes at the layer's pitch.
  const double pitch = std::clamp(options.pitch * settings.pitch, kMinPitch, kMaxPitch);
  options.from = options.from.value_or(settings.from) + Seconds(cast.from - cast.delay * pitch);
  if (cast.low_pass && !options.low_pass) options.low_pass = static_cast<float>(*cast.low_pass);
  if (cast.high_pass && !options.high_pass) options.high_pass = static_cast<float>(*cast.high_pass);
  if (cast.loop) options.loop = cast.loop;
  if ((cast.loop || layer.voice != layer.lead) && options.loop.value_or(options.loop_count || settings.loop) &&
      options.loop_count.value_or(settings.loop_count) == 0) {
    layers_[layer.lead.index].endless = true;
  }
  start_layer(core_, sound, options, {layer.voice, record.casting->sources[cast.file], &role});
  if (!cast.curves.empty()) follow(layer, options.at);
}

void Designer::voice_ended(std::uint32_t index) {
  const auto ended = layers_.extract(index);
  const Layer& layer = ended.mapped();
  for (const Curve* curve : layer.cast.curves) parameters_[curve->parameter].users.erase(layer.serial);
  for (const auto& [frame, ticket] : layer.ahead) needless_.push_back(ticket);
}

const Designer::Layer* Designer::find(Voice voice) const {
  const auto found = layers_.find(voice.index);
  return found != layers_.end() && found->second.voice == voice ? &found->second : nullptr;
}

Voice Designer::lead_of(Voice voice) const {
  const Layer* const layer = find(voice);
  return layer != nullptr ? layer->lead : voice;
}

Result<Ticket> Designer::set_send(Order order, Bus to) {
  const Layer* const lead = order.target.is_voice ? find({order.target.index, order.target.generation}) : nullptr;
  if (lead == nullptr) return core_.routing.set_send(order, to);
  const Dispatcher::Together together(core_.dispatcher, std::exchange(order.at, kNow));
  Result<Ticket> sent = core_.routing.set_send(order, to);
  for (const Voice follower : lead->followers) {
    order.target = follower;
    if (sent) sent = core_.routing.set_send(order, to);
  }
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
