#include "engine/buses/racks.hpp"

#include <fmt/core.h>

#include "effects/footprint.hpp"
#include "engine/core.hpp"
#include "engine/output/engine_output.hpp"

namespace sori {

Frame Racks::rendered() const { return core_.renderer.delivered(); }

Frame Racks::heard() const { return core_.output->heard_frame(); }

HostTime Racks::time_of(Frame frame) const { return core_.output->time_of(frame); }

ProbeSetup Racks::probe_setup() const {
  return {this, core_.config.rate, core_.output->channels(), most_channels(), core_.config.output == Output::kOffline};
}

// An engine that follows its device may meet any number of speakers later.
int Racks::most_channels() const {
  return core_.config.output == Output::kDevice && core_.config.channels == 0 ? kMaxChannels : core_.output->channels();
}

std::size_t Racks::footprint_of(const BuiltinEffect& effect) const {
  return fx::footprint_of(effect, core_.config, most_channels());
}

std::size_t Racks::footprint() {
  const EngineCore::Lock lock(core_);
  collect();
  return effects.footprint();
}

Result<Rack*> Racks::rack(Bus bus) {
  if (auto made = core_.routing.make_strip(bus); !made) return fail(made.error());
  std::unique_ptr<Rack>& rack = racks_[bus.index];
  if (!rack) {
    if (!tempo_) tempo_.emplace(core_.output->song_clock(), core_.mixer.feedback().tape);
    // Until it has seen a block, a rack can know that its bus is silent only from all of the engine being so.
    const bool silent = core_.voices.count() == 0 && news.ran_until <= rendered();
    rack = std::make_unique<Rack>(*tempo_, news, silent);
    core_.routing.set_processor(bus, rack.get());
  }
  return rack.get();
}

Result<> Racks::attach(Bus bus, const std::shared_ptr<Probe>& probe, Lane lane, std::string_view what) {
  const Result<Rack*> found = rack(bus);
  if (!found) return fail(fmt::format("{}: {}", what, found.error().message));
  probes_.push_back({probe, fmt::format("{} of bus \"{}\"", what, core_.groups.name_of(bus))});
  (*found)->add(*probe);
  if (core_.config.output != Output::kOffline) pumps_[static_cast<int>(lane)].add(probe);
  return {};
}

void Racks::collect() {
  if (news.changed.load(std::memory_order_relaxed) && news.changed.exchange(false)) effects.collect();
  std::erase_if(probes_, [this](const Attached& attached) {
    const bool released = attached.probe->released;
    while (const auto complaint = attached.probe->take_complaint()) core_.complain(attached.label + ": " + *complaint);
    if (released) core_.discard(attached.probe);
    return released;
  });
}

void Racks::close() {
  std::vector<Attached> open;
  {
    const EngineCore::Lock lock(core_);
    open = probes_;
  }
  for (const Attached& attached : open) attached.probe->close();
  const EngineCore::Lock lock(core_);
  collect();
}

}  // namespace sori
