#pragma once

// The built-in effects.

#include "sori/c/basics.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

typedef struct sori_effect_value {
  const char* name;
  float value;
} sori_effect_value;

typedef struct sori_effect_options {
  sori_stamp stamp;
  uint32_t value_count;
  const sori_effect_value* values;  ///< These override the preset.
  const char* preset;
  const char* file;  ///< The impulse response of a convolution.
  const char* name;  ///< What sori_find_effect knows it by. Null is its type.
  int32_t position;  ///< Its place in the chain, where 0 is first. Unset: last.
  sori_bool bypassed;
  sori_bus side_chain;
  double fade;  ///< It comes in over this, from frame `at`: 0.005.
  sori_frame at;
} sori_effect_options;
SORI_API sori_effect_options sori_effect_options_defaults(void);

/// Adds a built-in effect, such as "reverb". docs/effect-reference.md lists the types, presets and parameters.
SORI_API sori_effect sori_add_effect(sori_engine* engine, sori_bus bus, const char* type,
                                     const sori_effect_options* options, char** error);
SORI_API sori_effect sori_find_effect(sori_engine* engine, sori_bus bus, const char* name);
SORI_API sori_ticket sori_set_effect(sori_engine* engine, sori_effect effect, const char* parameter, float value,
                                     double fade, sori_frame at);
/// A parameter as last set.
SORI_API float sori_get_effect_value(sori_engine* engine, sori_effect effect, const char* parameter);
/// Fades the effect out of its chain, until sori_engage. A reverb or a delay rings out.
SORI_API sori_ticket sori_bypass(sori_engine* engine, sori_effect effect, double fade, sori_frame at);
SORI_API sori_ticket sori_engage(sori_engine* engine, sori_effect effect, double fade, sori_frame at);
SORI_API sori_ticket sori_remove_effect(sori_engine* engine, sori_effect effect, double fade, sori_frame at);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif
