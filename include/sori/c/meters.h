#pragma once

// Meters.
//
// Each watches a bus after its effects and volume, up to the frame that the player hears. It may outlive its engine.

#include "sori/c/basics.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

typedef struct sori_meter sori_meter;
SORI_API sori_meter* sori_meter_create(sori_engine* engine, sori_bus bus);
SORI_API void sori_meter_destroy(sori_meter* meter);

typedef struct sori_levels {
  float peak;  ///< Since the last reading.
  float rms;   ///< Over the last 300 ms.
  int32_t channels;
  float channel_peak[8], channel_rms[8];
} sori_levels;
SORI_API void sori_meter_levels(sori_meter* meter, sori_levels* out);
/// The amplitude in each of `count` equal steps, 8 to 8,192, from 0 Hz to half the rate. This and the next two fill
/// `out`, with zeros where they have nothing.
SORI_API void sori_meter_spectrum(sori_meter* meter, float* out, uint32_t count);
/// The amplitude in each of `count` bands of equal musical width. 40 Hz to 16 kHz suits music.
SORI_API void sori_meter_bands(sori_meter* meter, float* out, uint32_t count, float low_hz, float high_hz);
/// The last `count` samples, up to 16,384, of one channel, or with -1 of the mean of all.
SORI_API void sori_meter_waveform(sori_meter* meter, float* out, uint32_t count, int32_t channel);

typedef struct sori_loudness_meter sori_loudness_meter;
SORI_API sori_loudness_meter* sori_loudness_meter_create(sori_engine* engine, sori_bus bus);
SORI_API void sori_loudness_meter_destroy(sori_loudness_meter* meter);

/// By EBU R128. Silence reads minus infinity.
typedef struct sori_loudness {
  double momentary_lufs, short_term_lufs, integrated_lufs, range_lu, true_peak_db;
} sori_loudness;
SORI_API void sori_loudness_meter_read(sori_loudness_meter* meter, sori_loudness* out);
SORI_API void sori_loudness_meter_reset(sori_loudness_meter* meter);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif
