// Engine: meters, taps and recorders.

#include "engine/buses/racks.hpp"
#include "engine/core.hpp"
#include "meters/loudness_probe.hpp"
#include "meters/meter_probe.hpp"
#include "meters/recorder_probe.hpp"
#include "meters/tap_probe.hpp"

namespace sori {
namespace {

// The engine keeps the probe until the audio thread lets go. What the game gets closes it when its last copy goes.
template <class Kind, class... Arguments>
Result<std::shared_ptr<Kind>> attach_probe(EngineCore& core, Bus bus, Racks::Lane lane, std::string_view what,
                                           Arguments&&... arguments) {
  const auto probe = std::make_shared<Kind>(std::forward<Arguments>(arguments)...);
  const EngineCore::Lock lock(core);
  if (auto attached = core.racks->attach(bus, probe, lane, what); !attached) return fail(attached.error());
  return std::shared_ptr<Kind>(probe.get(), [probe](Kind*) { probe->close(); });
}

template <class Kind>
std::shared_ptr<Kind> probe_or_logged(const EngineCore& core, Result<std::shared_ptr<Kind>> probe) {
  if (!probe) core.logger.error(probe.error().message);
  return std::move(probe).value_or(nullptr);
}

}  // namespace

Meter Engine::meter(Bus bus) {
  return Meter(probe_or_logged(
      *core_, attach_probe<MeterProbe>(*core_, bus, Racks::Lane::kMeters, "meter", core_->racks->probe_setup())));
}

LoudnessMeter Engine::loudness_meter(Bus bus) {
  return LoudnessMeter(probe_or_logged(
      *core_,
      attach_probe<LoudnessProbe>(*core_, bus, Racks::Lane::kMeters, "loudness meter", core_->racks->probe_setup())));
}

MixTap Engine::tap(TapCallback callback, std::optional<Bus> bus) {
  if (!callback) {
    core_->logger.error("tap: the callback is empty");
    return {};
  }
  return MixTap(
      probe_or_logged(*core_, attach_probe<TapProbe>(*core_, bus.value_or(core_->groups.master()), Racks::Lane::kTaps,
                                                     "tap", core_->racks->probe_setup(), std::move(callback))));
}

Result<AudioRecorder> Engine::record_audio(std::string_view path, std::optional<Bus> bus) {
  const ProbeSetup setup = core_->racks->probe_setup();
  auto encoder = open_encoder(path, {.rate = setup.rate, .channels = setup.channels});
  if (!encoder) return fail(encoder.error());
  auto probe = attach_probe<RecorderProbe>(*core_, bus.value_or(core_->groups.master()), Racks::Lane::kRecorders,
                                           "recording", setup, std::move(*encoder));
  if (!probe) return fail(probe.error());
  return AudioRecorder(std::move(*probe));
}

}  // namespace sori
