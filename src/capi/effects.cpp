// The built-in effects.

#include "capi/options.hpp"
#include "sori/builtin_effects.hpp"

using namespace sori;
using namespace sori::capi;

sori_effect sori_add_effect(sori_engine* engine, sori_bus bus, const char* type, const sori_effect_options* options,
                            char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    const sori_effect_options from = or_defaults("options", options, sori_effect_options_defaults);
    BuiltinEffect effect{.type = std::string(as_text(type)),
                         .preset = std::string(as_text(from.preset)),
                         .file = std::string(as_text(from.file))};
    for (const auto& [name, value] : as_span("values", from.values, from.value_count)) {
      effect.values.push_back({std::string(as_text(name)), value});
    }
    EffectOptions to{.name = std::string(as_text(from.name)),
                     .side_chain = as<Bus>(from.side_chain),
                     .bypassed = from.bypassed != 0,
                     .fade = Seconds(from.fade),
                     .at = as_frame(from.at)};
    set(to.position, from.position);
    return to_c(take(audio.add_effect(as<Bus>(bus), effect, std::move(to))));
  });
}

sori_effect sori_find_effect(sori_engine* engine, sori_bus bus, const char* name) {
  return call(engine, __func__, [&](Engine& audio) { return to_c(audio.find_effect(as<Bus>(bus), as_text(name))); });
}

sori_ticket sori_set_effect(sori_engine* engine, sori_effect effect, const char* parameter, float value, double fade,
                            sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) {
    return to_c(audio.set_effect(as<EffectId>(effect), as_text(parameter), value, Seconds(fade), as_frame(at)));
  });
}

float sori_get_effect_value(sori_engine* engine, sori_effect effect, const char* parameter) {
  return call(engine, __func__,
              [&](Engine& audio) { return audio.effect_value(as<EffectId>(effect), as_text(parameter)); });
}

sori_ticket sori_bypass(sori_engine* engine, sori_effect effect, double fade, sori_frame at) {
  return call(engine, __func__,
              [&](Engine& audio) { return to_c(audio.bypass(as<EffectId>(effect), Seconds(fade), as_frame(at))); });
}

sori_ticket sori_engage(sori_engine* engine, sori_effect effect, double fade, sori_frame at) {
  return call(engine, __func__,
              [&](Engine& audio) { return to_c(audio.engage(as<EffectId>(effect), Seconds(fade), as_frame(at))); });
}

sori_ticket sori_remove_effect(sori_engine* engine, sori_effect effect, double fade, sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) {
    return to_c(audio.remove_effect(as<EffectId>(effect), Seconds(fade), as_frame(at)));
  });
}
