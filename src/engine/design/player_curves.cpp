// Parameters reach the mixer as timed orders with straight ramps, one for each piece of a curve that a glide crosses.

#include <algorithm>
#include <cmath>

#include "engine/core.hpp"
#include "engine/design/player.hpp"

namespace sori {
namespace {

constexpr double kShortestGlidePiece = 0.02;

}  // namespace

void DesignPlayer::set_parameter(Voice voice, std::string_view name, double value, Frame fade, Frame at) {
  const Frame now = core_.mixer.frontier();
  const Frame frame = frame_of(at);
  const std::string key(name);
  GlobalParameter& global = parameters_[key];
  std::vector<Layer*> affected;
  if (!voice) {
    global.track.set(now, frame, value, fade);
    for (const auto& [serial, index] : global.users) {
      Layer& layer = layers_[index];
      if (layer.serial == serial && own_track(layer.lead, name) == nullptr) affected.push_back(&layer);
    }
  } else if (find(voice) != nullptr) {
    Layer& lead = layers_[voice.index];
    // It takes over from wherever the global one is by then.
    const auto [own, is_new] = moves_of(lead).parameters.try_emplace(key, global.track);
    if (is_new) own->second.cut_after(frame);
    own->second.set(now, frame, value, fade);
    for_each_layer(lead, [&](Layer& layer) {
      if (layer.curves != nullptr) affected.push_back(&layer);
    });
  }
  if (affected.empty()) return;
  const Dispatcher::Burst burst(core_.dispatcher);
  for (Layer* layer : affected) follow(*layer, at);
}

double DesignPlayer::parameter(Voice voice, std::string_view name) const {
  if (const ParameterTrack* const own = own_track(voice, name)) return own->last();
  const auto global = parameters_.find(name);
  return global != parameters_.end() ? global->second.track.last() : 0;
}

const ParameterTrack& DesignPlayer::track_for(const Layer& layer, const LayerCurves::Bound& bound) const {
  const ParameterTrack* const own = own_track(layer.lead, bound.curve->parameter);
  return own != nullptr ? *own : bound.global->track;
}

const ParameterTrack* DesignPlayer::own_track(Voice voice, std::string_view name) const {
  const Layer* const lead = find(voice);
  if (lead == nullptr || lead->moves == nullptr) return nullptr;
  const auto own = lead->moves->parameters.find(name);
  return own != lead->moves->parameters.end() ? &own->second : nullptr;
}

DesignPlayer::Moves& DesignPlayer::moves_of(Layer& layer) {
  if (layer.moves == nullptr) layer.moves = std::make_unique<Moves>();
  return *layer.moves;
}

void DesignPlayer::take_curves(Layer& layer, LayerChooser& chooser) {
  if (chooser.curves.empty()) chooser.curves.resize(chooser.design->nodes.size());
  std::shared_ptr<const LayerCurves>& curves = chooser.curves[layer.node];
  if (curves == nullptr) curves = std::make_shared<LayerCurves>(chooser.design, chooser.buses, layer.node, parameters_);
  if (curves->all.empty()) return;
  layer.curves = curves;
  layer.serial = ++serials_;
  for (GlobalParameter* global : curves->parameters) global->users.push_back({layer.serial, layer.voice.index});
}

void DesignPlayer::drop_curves(Layer& layer) {
  if (layer.curves == nullptr) return;
  layer.serial = 0;
  for (GlobalParameter* global : layer.curves->parameters) {
    if (++global->users_gone <= global->users.size() / 2) continue;
    std::erase_if(global->users, [&](const auto& user) { return layers_[user.index].serial != user.serial; });
    global->users_gone = 0;
  }
  layer.curves.reset();
}

DesignPlayer::CurveStart DesignPlayer::start_curves(Layer& layer) const {
  const auto is_moving = [&](const GlobalParameter* global) { return !global->track.is_level_from(layer.start); };
  CurveStart curved{layer.low_pass, layer.high_pass, std::ranges::any_of(layer.curves->parameters, is_moving)};
  for (const Curve* setting : layer.curves->settings) {
    const auto value = static_cast<float>(output(layer, *setting, layer.start, false));
    switch (setting->sets) {
      case Curve::Sets::kVolume:
      case Curve::Sets::kPower:
        layer.role.trim.target = value;
        break;
      case Curve::Sets::kPitch:
        layer.role.pitch = value;
        break;
      case Curve::Sets::kLowPass:
        curved.low_pass = value;
        break;
      case Curve::Sets::kHighPass:
        curved.high_pass = value;
        break;
      case Curve::Sets::kSend:
        curved.needs_orders = true;
        break;
    }
  }
  return curved;
}

// Curves for one setting multiply, and of filters, the layer's own among them, the one that cuts most wins.
double DesignPlayer::output(const Layer& layer, const Curve& like, Frame frame, bool before) const {
  double product = like.sets == Curve::Sets::kPitch ? layer.pitch : like.sets == Curve::Sets::kSend ? 1 : layer.volume;
  double lowest = layer.low_pass > 0 ? layer.low_pass : HUGE_VAL;
  double highest = layer.high_pass;
  for (const auto& bound : layer.curves != nullptr ? layer.curves->all : std::span<const LayerCurves::Bound>()) {
    if (!sets_the_same(*bound.curve, like)) continue;
    const ParameterTrack& track = track_for(layer, bound);
    const double value = curve_at(*bound.curve, before ? track.before(frame) : track.at(frame));
    product *= bound.curve->sets == Curve::Sets::kPower ? std::sqrt(value) : value;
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
  if (layer.moves != nullptr) {
    std::erase_if(layer.moves->ahead, [&](const auto& order) {
      if (order.first > from) core_.dispatcher.cancel(order.second);
      return order.first > from || order.first < now;
    });
  }
  if (layer.curves == nullptr) return;

  const auto piece = static_cast<Frame>(kShortestGlidePiece * core_.config.rate);
  std::vector<Frame>& corners = corners_;
  for (const Curve* setting : layer.curves->settings) {
    const Bus to = layer.curves->bus_of(*setting);
    corners.assign(1, from);
    for (const LayerCurves::Bound& bound : layer.curves->all) {
      if (sets_the_same(*bound.curve, *setting))
        track_for(layer, bound).add_corners(*bound.curve, from, piece, corners);
    }
    std::ranges::sort(corners);
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());

    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Frame frame = corners[i];
      const double value = output(layer, *setting, frame, false);
      const double next = i + 1 < corners.size() ? output(layer, *setting, corners[i + 1], true) : value;
      // Even a value that stays is sent once, since that halts the glide before.
      const bool jumps =
          value != output(layer, *setting, frame, true) || frame == layer.start || (i == 0 && next == value);
      if (jumps) send(layer, setting->sets, to, value, 0, i == 0 ? at : frame);
      if (next != value) send(layer, setting->sets, to, next, corners[i + 1] - frame, i == 0 ? at : frame);
    }
  }
}

void DesignPlayer::send(Layer& layer, Curve::Sets sets, Bus to, double value, Frame fade, Frame at) {
  constexpr std::array kVerbs{Verb::kSetLayerGain, Verb::kSetLayerGain, Verb::kSetLayerPitch,
                              Verb::kSetLowPass,   Verb::kSetHighPass,  Verb::kSetSend};
  const Order order{.verb = kVerbs.at(static_cast<std::size_t>(sets)),
                    .target = layer.voice,
                    .value = value,
                    .fade = static_cast<std::int32_t>(fade),
                    .other = kOneLayer,
                    .at = at};
  const Result<Ticket> ticket =
      sets == Curve::Sets::kSend ? core_.routing.set_send(order, to) : core_.dispatcher.send({order});
  if (!ticket) return core_.complain("a curve's send: " + ticket.error().message);
  // With no frame of its own, the ticket is that of the caller's batch.
  if (at != kNow && *ticket) moves_of(layer).ahead.emplace_back(at, *ticket);
}

}  // namespace sori
