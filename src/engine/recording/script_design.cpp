// A recording's cues for designed sounds: their layers, curves and parameters.

#include <fmt/core.h>

#include <array>
#include <utility>

#include "engine/core.hpp"
#include "engine/recording/script_reader.hpp"

namespace sori {
namespace {

// By Curve::Sets.
constexpr std::array kCurveRanges{
    kVolumeRange, Range{"a blend", 0, 1}, kPitchRange, Range{"low_pass", 1, kMaxFilterHz}, kFrequencyRange, kSendRange};

}  // namespace

// The first is the play's own voice.
void ScriptReader::read_layers(JsonValue list, Thing& lead, Step& step) {
  const std::vector<JsonValue> items = list.items();
  if (items.empty() || items.size() > kMaxLayers)
    return list.problem(fmt::format("a play has from 1 to {} layers", kMaxLayers));
  lead.is |= kNamedLead;
  LayerLaunch** link = &step.command.launch.layers;
  for (const JsonValue& json : items) {
    KeyReader keys(json, core_.config.rate);
    Thing* const voice = &json == &items.front() ? &lead : add(keys.fields.required("voice"), Verb::kPlay);
    if (voice == nullptr) return;
    voice->is |= kNamedLayer | (lead.is & kNamedHeldVoice);
    LayerLaunch& layer = script_.layers.emplace_back(Voice{voice->target.index, voice->target.generation});
    *std::exchange(link, &layer.next) = &layer;
    read_audio(keys, keys.fields["audio"], *voice, layer.audio);
    read_values(keys, *voice, layer.values);
    layer_keys(keys, layer);
    keys.fields.finish("a layer");
  }
  core_.mixer.grow_layers(voices_);
}

void ScriptReader::read_values(KeyReader& keys, const Thing& voice, LayerValues& values) {
  layer_value_keys(keys, values);
  const Thing* const named = find(keys.fields["curves"], kNamedCurves);
  if (named == nullptr) return;
  values.curves = named->curves;
  if (!values.curves->sends.empty()) core_.mixer.grow_curve_sends(voice.target.index + 1);
}

void ScriptReader::read_curve_list(KeyReader& keys, JsonValue name) {
  LayerCurves& curves = script_.layer_curves.emplace_back();
  if (Thing* const named = name_anew(name)) *named = {.is = kNamedCurves, .curves = &curves};
  const JsonValue list = keys.fields.required("curves");
  const std::vector<JsonValue> items = list.items();
  if (items.size() > kMaxLayerCurves)
    return list.problem(fmt::format("a layer has at most {} curves", kMaxLayerCurves));
  for (const JsonValue json : items) {
    KeyReader own(json, core_.config.rate);
    Curve& curve = script_.curves.emplace_back();
    const KnownParameter* const parameter = find_parameter(own.fields.required("parameter"));
    own.choice("sets", curve, &Curve::sets, kCurveWords);
    KeyReader::get(own.fields.required("points"), curve.points, kCurveRanges.at(static_cast<std::size_t>(curve.sets)));
    const Thing* const to = curve.sets == Curve::Sets::kSend ? find(own.fields.required("to"), kNamedStrip) : nullptr;
    own.fields.finish("a curve");
    if (parameter != nullptr && !curves.add(curve, *parameter->live, to != nullptr ? to->target.index : kNoIndex))
      json.problem(fmt::format("there can be at most {} sends", kMaxSends));
  }
}

ScriptReader::KnownParameter ScriptReader::open_parameter(const LiveParameter* replaces) {
  if (parameters_opened_ == kMaxParameters) {
    cue_.problem(fmt::format("a recording has at most {} parameters, counting those of single voices", kMaxParameters));
    --parameters_opened_;
  }
  const std::uint32_t index = parameters_opened_++;
  return {index, &core_.mixer.open_parameter(index, replaces)};
}

const ScriptReader::KnownParameter* ScriptReader::find_parameter(JsonValue name) {
  const auto text = name.text();
  if (!text) return nullptr;
  const auto [found, is_new] = parameters_.try_emplace(*text);
  if (is_new) found->second = open_parameter(nullptr);
  return &found->second;
}

void ScriptReader::read_parameter(KeyReader& keys, Thing& subject, Order& order) {
  KeyReader::get(keys.fields.required("value"), order.value, kParameterRange);
  const KnownParameter* const global = find_parameter(keys.fields["parameter"]);
  if (global == nullptr) return;
  order.other = global->index;
  if (!order.target.is_voice) return;
  const auto [own, is_new] = subject.parameters.try_emplace(global->index);
  if (is_new) own->second = open_parameter(global->live).index;
  order.other = own->second;
  if (subject.parameters.size() > kMaxOwnParameters)
    cue_.problem(fmt::format("a voice has at most {} parameters of its own", kMaxOwnParameters));
}

}  // namespace sori
