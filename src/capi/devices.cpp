// Outputs, latency and calibration.

#include <cstdlib>
#include <new>

#include "capi/values.hpp"
#include "sori/devices.hpp"
#include "sori/song_clock.hpp"

using namespace sori;
using namespace sori::capi;

// One block: the structs, and then their strings.
static sori_device* give_devices(const std::vector<DeviceInfo>& outputs, std::string_view active) {
  if (outputs.empty()) return nullptr;
  std::size_t bytes = 0;
  for (const DeviceInfo& output : outputs) bytes += sizeof(sori_device) + output.id.size() + output.name.size() + 2;
  auto* const list = static_cast<sori_device*>(std::calloc(bytes, 1));
  if (list == nullptr) throw std::bad_alloc();
  char* next = reinterpret_cast<char*>(list + outputs.size());
  const auto store = [&](const std::string& text) {
    return std::exchange(next, std::ranges::copy(text, next).out + 1);
  };
  std::ranges::transform(outputs, list, [&](const DeviceInfo& output) {
    return sori_device{store(output.id), store(output.name), output.rate,
                       output.channels,  output.is_default,  output.id == active};
  });
  return list;
}

sori_device* sori_list_devices(sori_engine* engine, uint32_t* count) {
  put(count, {});
  return call(engine, __func__, [&](Engine& audio) {
    const std::vector<DeviceInfo> outputs = audio.devices().list();
    sori_device* const list = give_devices(outputs, audio.devices().active().value_or(DeviceInfo{}).id);
    put(count, static_cast<std::uint32_t>(outputs.size()));
    return list;
  });
}

sori_bool sori_choose_device(sori_engine* engine, const char* id_or_name, char** error) {
  return call(engine, __func__, error,
              [&](Engine& audio) { return done(audio.devices().choose(as_text(id_or_name))); });
}

char* sori_chosen_device(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return give_string(audio.devices().chosen()); });
}

double sori_get_latency(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return audio.devices().latency().count(); });
}

sori_bool sori_set_latency(sori_engine* engine, double latency, char** error) {
  return call(engine, __func__, error,
              [&](Engine& audio) { return done(audio.devices().set_latency(Seconds(latency))); });
}

sori_bool sori_measure_taps(sori_engine* engine, const double* taps, uint32_t count, double* offset, char** error) {
  put(offset, {});
  return call(engine, __func__, error, [&](Engine& audio) {
    const std::span times = as_span("taps", taps, count);
    put(offset, take(measure_taps(std::vector<Seconds>(times.begin(), times.end()), audio.song_clock().tempo()))
                    .offset.count());
    return true;
  });
}

sori_bool sori_adjust_offset(sori_engine* engine, double change, char** error) {
  return call(engine, __func__, error,
              [&](Engine& audio) { return done(audio.devices().adjust_offset(Seconds(change))); });
}

char* sori_get_calibration(sori_engine* engine) {
  return call(engine, __func__, [&](Engine& audio) { return give_string(audio.devices().calibration().to_text()); });
}

sori_bool sori_set_calibration(sori_engine* engine, const char* text, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    audio.devices().set_calibration(take(Calibration::from_text(as_text(text))));
    return true;
  });
}
