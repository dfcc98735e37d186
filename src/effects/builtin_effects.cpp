#include "sori/builtin_effects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "effects/stock_effect.hpp"

namespace sori {
namespace {

const auto& effect_recipes() {
  static const std::array recipes{fx::low_pass_recipe(), fx::high_pass_recipe(),  fx::band_pass_recipe(),
                                  fx::eq_recipe(),       fx::compressor_recipe(), fx::limiter_recipe(),
                                  fx::delay_recipe(),    fx::chorus_recipe(),     fx::distortion_recipe(),
                                  fx::reverb_recipe(),   fx::convolution_recipe()};
  return recipes;
}

// `fields` are in the order of the type's parameters.
BuiltinEffect describe_effect(std::string_view type, std::initializer_list<std::optional<float>> fields,
                              std::string preset = {}, std::string file = {}) {
  BuiltinEffect description{std::string(type), std::move(preset), {}, std::move(file)};
  auto parameter = find_effect_type(type)->parameters.begin();
  for (const std::optional<float>& field : fields) {
    if (field) description.values.push_back({std::string(parameter->name), *field});
    ++parameter;
  }
  return description;
}

// Says that `name` is none of `known`, and lists them.
template <class Named>
std::string not_among(std::string_view kind, std::string_view name, std::span<const Named> known) {
  std::string choices;
  for (const Named& item : known) choices += fmt::format("{}{}", choices.empty() ? "" : ", ", item.name);
  return fmt::format("no {} named \"{}\" (there are {})", kind, name, choices.empty() ? "none" : choices);
}

Result<std::vector<Parameter>> starting_parameters(const EffectType& type, const BuiltinEffect& description) {
  std::vector<Parameter> parameters(type.parameters.begin(), type.parameters.end());
  if (!description.preset.empty()) {
    const auto preset = std::ranges::find(type.presets, description.preset, &EffectPreset::name);
    if (preset == type.presets.end()) return fail(not_among("preset", description.preset, type.presets));
    for (std::size_t i = 0; i < parameters.size(); ++i) parameters[i].initial = preset->values[i];
  }
  for (const auto& [name, value] : description.values) {
    const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
    if (parameter == parameters.end()) return fail(not_among("parameter", name, type.parameters));
    const bool in_range = value >= parameter->min && value <= parameter->max;
    if (!in_range)
      return fail(fmt::format("{} must be from {} to {}, not {}", name, parameter->min, parameter->max, value));
    parameter->initial = value;
  }
  return parameters;
}

}  // namespace

LowPass::operator BuiltinEffect() const { return describe_effect("low_pass", {frequency, q, mix}); }

HighPass::operator BuiltinEffect() const { return describe_effect("high_pass", {frequency, q, mix}); }

BandPass::operator BuiltinEffect() const { return describe_effect("band_pass", {frequency, q, mix}); }

Eq::operator BuiltinEffect() const {
  return describe_effect(
      "eq", {low_frequency, low_gain_db, band1_frequency, band1_gain_db, band1_q, band2_frequency, band2_gain_db,
             band2_q, band3_frequency, band3_gain_db, band3_q, high_frequency, high_gain_db});
}

Compressor::operator BuiltinEffect() const {
  return describe_effect("compressor", {threshold_db, ratio, knee_db, attack, release, makeup_db, mix});
}

PeakLimiter::operator BuiltinEffect() const { return describe_effect("limiter", {ceiling, gain}); }

Delay::operator BuiltinEffect() const {
  return describe_effect("delay", {time, beats, feedback, damping, ping_pong, mix});
}

Chorus::operator BuiltinEffect() const { return describe_effect("chorus", {rate, depth, width, mix}); }

Distortion::operator BuiltinEffect() const { return describe_effect("distortion", {drive_db, tone, volume, mix}); }

Reverb::operator BuiltinEffect() const {
  return describe_effect("reverb", {decay, pre_delay, damping, size, width, mix}, preset);
}

Convolution::operator BuiltinEffect() const {
  return describe_effect("convolution", {normalize, volume, mix}, {}, file);
}

std::span<const EffectType> effect_types() {
  static const std::vector<EffectType> types = [] {
    std::vector<EffectType> all;
    for (const fx::Recipe& recipe : effect_recipes()) all.push_back(recipe.type);
    return all;
  }();
  return types;
}

const fx::Recipe& fx::recipe_of(const EffectType& type) { return effect_recipes()[&type - effect_types().data()]; }

const EffectType* find_effect_type(std::string_view name) {
  const std::span<const EffectType> types = effect_types();
  const auto found = std::ranges::find(types, name, &EffectType::name);
  return found == types.end() ? nullptr : &*found;
}

Result<std::unique_ptr<Effect>> make_effect(const BuiltinEffect& description, FileSystem* files,
                                            std::span<const Codec> codecs) {
  const EffectType* type = find_effect_type(description.type);
  if (type == nullptr) return fail(not_among("effect type", description.type, effect_types()));
  const auto refuse = [&](std::string_view cause) { return fail(fmt::format("{}: {}", type->name, cause)); };

  auto parameters = starting_parameters(*type, description);
  if (!parameters) return refuse(parameters.error().message);
  fx::Ingredients ingredients{std::move(*parameters)};
  if (type->needs_file) {
    if (description.file.empty()) return refuse("it needs the file of an impulse response");
    auto response =
        fx::read_impulse_response(description.file, files != nullptr ? *files : *native_file_system(), codecs);
    if (!response) return fail(response.error());
    ingredients.response = std::move(*response);
  } else if (!description.file.empty()) {
    return refuse("it takes no file");
  }
  return fx::recipe_of(*type).make(std::move(ingredients));
}

}  // namespace sori
