// Parameters reach the mixer as timed orders with straight ramps, one for each piece of a curve that a glide crosses.

#include <algorithm>
#include <cmath>

#include "engine/core.hpp"
#include "engine/design/player.hpp"

namespace sori {
namespace {

constexpr double kShortestGlidePiece = 0.02;

bool sets_the_same(const Curve& a, const Curve& b) {
  const auto plain = [](Curve::Sets sets) { return sets == Curve::Sets::kPower ? Curve::Sets::kVolume : sets; };
  return plain(a.sets) == plain(b.sets) && a.bus == b.bus;
}

}  // namespace

void DesignPlayer::set_parameter(Voice voice, std::string_view name, double value, Frame fade, Frame at) {
  const Frame now = core_.mixer.frontier();
  const Frame frame = frame_of(at);
  const std::string key(name);
  Parameter& global = parameters_[key];
  std::vector<Layer*> affected;
  if (!voice) {
    global.track.set(now, frame, value, fade);
    for (const auto& [serial, index] : global.users) {
      Layer& layer = layers_[index];
      if (&track_for(layer, key) == &global.track) affected.push_back(&layer);
    }
  } else if (find(voice) != nullptr) {
    Layer& lead = layers_[voice.index];
    // It takes over from wherever the global one is by then.
    const auto [own, is_new] = curved_of(lead).parameters.try_emplace(key, global.track);
    if (is_new) own->second.cut_after(frame);
    own->second.set(now, frame, value, fade);
    for_each_layer(lead, [&](Layer& layer) {
      if (layer.curved != nullptr) affected.push_back(&layer);
    });
  }
  if (affected.empty()) return;
  const Dispatcher::Together together(core_.dispatcher);
  for (Layer* layer : affected) follow(*layer, at);
}

double DesignPlayer::parameter(Voice voice, std::string_view name) const {
  if (const ParameterTrack* const own = own_track(voice, name)) return own->last();
  const auto global = parameters_.find(name);
  return global != parameters_.end() ? global->second.track.last() : 0;
}

const ParameterTrack& DesignPlayer::track_for(const Layer& layer, const std::string& name) const {
  const ParameterTrack* const own = own_track(layer.lead, name);
  return own != nullptr ? *own : parameters_.at(name).track;
}

const ParameterTrack* DesignPlayer::own_track(Voice voice, std::string_view name) const {
  const Layer* const lead = find(voice);
  if (lead == nullptr || lead->curved == nullptr) return nullptr;
  const auto own = lead->curved->parameters.find(name);
  return own != lead->curved->parameters.end() ? &own->second : nullptr;
}

DesignPlayer::Curved& DesignPlayer::curved_of(Layer& layer) {
  if (layer.curved == nullptr) layer.curved = std::make_unique<Curved>();
  return *layer.curved;
}

void DesignPlayer::take_curves(Layer& layer, const LayerChooser& chooser) {
  Curved& curved = curved_of(layer);
  curved.design = chooser.design;
  curved.buses = chooser.buses;
  for (int number = layer.node; number >= 0; number = curved.design->nodes[number].parent) {
    for (const Curve& curve : curved.design->nodes[number].curves) {
      curved.curves.push_back(&curve);
      parameters_[curve.parameter].users.emplace(layer.serial, layer.voice.index);
    }
  }
}

void DesignPlayer::drop_curves(Layer& layer) {
  for (const Curve* curve : layer.curved->curves) parameters_[curve->parameter].users.erase(layer.serial);
  layer.curved->curves.clear();
}

// Curves for one setting multiply, and of filters, the layer's own among them, the one that cuts most wins.
double DesignPlayer::output(const Layer& layer, const Curve& like, Frame frame, bool before) const {
  double product = like.sets == Curve::Sets::kPitch ? layer.pitch : like.sets == Curve::Sets::kSend ? 1 : layer.volume;
  double lowest = layer.low_pass > 0 ? layer.low_pass : HUGE_VAL;
  double highest = layer.high_pass;
  for (const Curve* curve : layer.curved != nullptr ? layer.curved->curves : std::span<const Curve* const>()) {
    if (!sets_the_same(*curve, like)) continue;
    const ParameterTrack& track = track_for(layer, curve->parameter);
    const double value = curve_at(*curve, before ? track.before(frame) : track.at(frame));
    product *= curve->sets == Curve::Sets::kPower ? std::sqrt(value) : value;
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
  if (like.sets == Curve::Sets::kLowPass) return lowest < HUGE_VAL ? lowest : 0;
  return like.sets == Curve::Sets::kHighPass ? highest : std::min<double>(product, kMaxVolume);
}

// Lays out all that the layer's curves are to do from `at` on, in place of what was laid out before.
void DesignPlayer::follow(Layer& layer, Frame at) {
  const Frame now = core_.mixer.frontier();
  if (layer.start > frame_of(at)) at = layer.start;
  const Frame from = frame_of(at);
  std::erase_if(layer.curved->ahead, [&](const auto& order) {
    if (order.first > from) core_.dispatcher.cancel(order.second);
    return order.first > from || order.first < now;
  });

  const std::vector<const Curve*>& curves = layer.curved->curves;
  std::vector<Frame> corners;
  for (auto curve = curves.begin(); curve != curves.end(); ++curve) {
    const auto is_alike = [&](const Curve* other) { return sets_the_same(**curve, *other); };
    if (std::any_of(curves.begin(), curve, is_alike)) continue;
    corners.assign(1, from);
    for (const Curve* other : curves) {
      if (!is_alike(other)) continue;
      const auto piece = static_cast<Frame>(kShortestGlidePiece * core_.config.rate);
      track_for(layer, other->parameter).add_corners(*other, from, piece, corners);
    }
    std::ranges::sort(corners);
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());

    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Frame frame = corners[i];
      const double value = output(layer, **curve, frame, false);
      const double next = i + 1 < corners.size() ? output(layer, **curve, corners[i + 1], true) : value;
      // Even a value that stays is sent once, since that halts the glide before.
      const bool jumps =
          value != output(layer, **curve, frame, true) || frame == layer.start || (i == 0 && next == value);
      if (jumps) send(layer, **curve, value, 0, i == 0 ? at : frame);
      if (next != value) send(layer, **curve, next, corners[i + 1] - frame, i == 0 ? at : frame);
    }
  }
}

void DesignPlayer::send(Layer& layer, const Curve& like, double value, Frame fade, Frame at) {
  constexpr std::array kVerbs{Verb::kSetLayerGain, Verb::kSetLayerGain, Verb::kSetLayerPitch,
                              Verb::kSetLowPass,   Verb::kSetHighPass,  Verb::kSetSend};
  const Order order{.verb = kVerbs.at(static_cast<std::size_t>(like.sets)),
                    .target = layer.voice,
                    .value = value,
                    .fade = static_cast<std::int32_t>(fade),
                    .other = kOneLayer,
                    .at = at};
  const Result<Ticket> ticket = like.sets == Curve::Sets::kSend
                                    ? core_.routing.set_send(order, (*layer.curved->buses)[like.bus])
                                    : core_.dispatcher.send({order});
  if (!ticket) return core_.complain("a curve's send: " + ticket.error().message);
  // With no frame of its own, the ticket is that of the caller's batch.
  if (at != kNow && *ticket) layer.curved->ahead.emplace_back(at, *ticket);
}

}  // namespace sori
