#pragma once

// Devices.
//
// No call waits for a device: a change is made in the background. Only SORI_OUTPUT_DEVICE has any outputs.

#include "sori/c/basics.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

typedef struct sori_device {
  const char* id;    ///< The same whenever this output is there, so a game can save it.
  const char* name;  ///< What to show to the player.
  int32_t rate, channels;
  sori_bool is_default, is_active;
} sori_device;
/// The outputs, or null if there are none. One sori_free frees the list and its strings.
SORI_API sori_device* sori_list_devices(sori_engine* engine, uint32_t* count);
/// Plays on this output whenever it is there. An empty string goes back to following the system's default.
SORI_API sori_bool sori_choose_device(sori_engine* engine, const char* id_or_name, char** error);
/// What to save, and to give as the config's `device` next time. Empty while following the default.
SORI_API char* sori_chosen_device(sori_engine* engine);
/// How long a frame takes from being mixed to being heard.
SORI_API double sori_get_latency(sori_engine* engine);
/// Reopens the output with this much buffer.
SORI_API sori_bool sori_set_latency(sori_engine* engine, double latency, char** error);

/// How late a player taps along to the song, from at least four results of sori_clock_time_at.
SORI_API sori_bool sori_measure_taps(sori_engine* engine, const double* taps, uint32_t count, double* offset,
                                     char** error);
/// Adds that to how much later the active output is heard than it claims.
SORI_API sori_bool sori_adjust_offset(sori_engine* engine, double change, char** error);
/// The offsets of all outputs, as text for the game to keep with its settings.
SORI_API char* sori_get_calibration(sori_engine* engine);
SORI_API sori_bool sori_set_calibration(sori_engine* engine, const char* text, char** error);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif
