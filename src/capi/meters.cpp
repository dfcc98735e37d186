// Levels, spectrum and loudness.

#include <limits>

#include "capi/values.hpp"

using namespace sori;
using namespace sori::capi;

struct sori_meter : Meter {};                   // NOLINT(readability-identifier-naming): C's name.
struct sori_loudness_meter : LoudnessMeter {};  // NOLINT(readability-identifier-naming): C's name.

static int as_count(std::uint32_t count) {
  return static_cast<int>(std::min<std::uint32_t>(count, std::numeric_limits<int>::max()));
}

static void put_reading(float* out, std::uint32_t count, const std::vector<float>& reading) {
  if (out != nullptr) std::fill_n(out, count, 0.0F);
  put_list(reading, out, count, std::identity());
}

sori_meter* sori_meter_create(sori_engine* engine, sori_bus bus) {
  return call(engine, __func__, [&](Engine& audio) { return new sori_meter{audio.meter(as<Bus>(bus))}; });
}

void sori_meter_destroy(sori_meter* meter) { delete meter; }

void sori_meter_levels(sori_meter* meter, sori_levels* out) {
  const Levels levels = call_on(meter, __func__, [](Meter& probe) { return probe.levels(); });
  sori_levels to{levels.peak, levels.rms, levels.channels};
  static_assert(std::size(to.channel_peak) == kMaxChannels);
  std::ranges::copy(levels.channel_peak, to.channel_peak);
  std::ranges::copy(levels.channel_rms, to.channel_rms);
  put(out, to);
}

void sori_meter_spectrum(sori_meter* meter, float* out, uint32_t count) {
  put_reading(out, count, call_on(meter, __func__, [&](Meter& probe) { return probe.spectrum(as_count(count)); }));
}

void sori_meter_bands(sori_meter* meter, float* out, uint32_t count, float low_hz, float high_hz) {
  put_reading(out, count,
              call_on(meter, __func__, [&](Meter& probe) { return probe.bands(as_count(count), low_hz, high_hz); }));
}

void sori_meter_waveform(sori_meter* meter, float* out, uint32_t count, int32_t channel) {
  put_reading(out, count,
              call_on(meter, __func__, [&](Meter& probe) { return probe.waveform(as_count(count), channel); }));
}

sori_loudness_meter* sori_loudness_meter_create(sori_engine* engine, sori_bus bus) {
  return call(engine, __func__,
              [&](Engine& audio) { return new sori_loudness_meter{audio.loudness_meter(as<Bus>(bus))}; });
}

void sori_loudness_meter_destroy(sori_loudness_meter* meter) { delete meter; }

void sori_loudness_meter_read(sori_loudness_meter* meter, sori_loudness* out) {
  const Loudness read = call_on(meter, __func__, [](LoudnessMeter& probe) { return probe.read(); });
  put(out, {read.momentary_lufs, read.short_term_lufs, read.integrated_lufs, read.range_lu, read.true_peak_db});
}

void sori_loudness_meter_reset(sori_loudness_meter* meter) {
  call_on(meter, __func__, [](LoudnessMeter& probe) { probe.reset(); });
}
