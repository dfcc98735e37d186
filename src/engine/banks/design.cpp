#include "engine/banks/design.hpp"

#include <fmt/core.h>

#include "base/stable_hash.hpp"
#include "engine/core.hpp"

namespace sori {
namespace {

// Each sound draws from a stream of its own, so that playing one does not change what another picks.
std::uint64_t stream_of(std::string_view id) { return stable_hash(std::as_bytes(std::span(id))); }

}  // namespace

void set_instance_limit(Engine& engine, Target target, InstanceLimit limit) {
  EngineCore& core = core_of(engine);
  const EngineCore::Lock lock(core);
  if (core.groups.find(target) == nullptr) return;
  core.dispatcher.send_urgent({{.verb = Verb::kSetLimit,
                                .target = target,
                                .value = static_cast<double>(limit.most),
                                .other = static_cast<std::uint32_t>(limit.steal)}});
}

Result<std::shared_ptr<LayerChooser>> make_chooser(Engine& engine, Sound sound, const SoundEntry& entry,
                                                   const SharedBuses& buses, bool read_now) {
  std::shared_ptr<const Design> design = entry.design;
  if (design == nullptr) design = std::make_shared<const Design>(Design{std::vector<DesignNode>(1), {entry.path}});
  EngineCore& core = core_of(engine);
  Hold hold = Hold::kAuto;
  std::shared_ptr<LayerChooser> chooser;
  {
    const EngineCore::Lock lock(core);
    const SoundRecord* const record = core.library.find(sound);
    if (record == nullptr) return chooser;
    hold = record->hold;
    chooser = std::make_shared<LayerChooser>(design, Random(core.config.seed, stream_of(record->id)));
  }
  chooser->buses = buses;
  const auto [most, steal] = entry.limit;
  if (steal == Steal::kNone && most <= RefusalForecast::kHighestLimit && design->files.size() > 1)
    chooser->refuses_at = most;
  chooser->sources.push_back(sound);

  // The other files are sounds with ids that no bank can spell, so that they load and are evicted like any other.
  for (const std::string& path : std::span(design->files).subspan(1)) {
    const LoadOptions options{fmt::format("{}{}{}", sound.generation, '\0', path), hold};
    const Result<Sound> source = read_now ? engine.load(path, options) : engine.declare(path, options);
    if (!source || !*source) {
      const EngineCore::Lock lock(core);
      core.library.drop_sources(chooser.get());
      return source ? fail(path + ": the engine refused this file") : fail(source.error());
    }
    chooser->sources.push_back(*source);
  }
  return chooser;
}

Result<> install_design(Engine& engine, Sound sound, const SoundEntry& entry, const SharedBuses& buses, bool read_now,
                        bool editable) {
  if (entry.limit.most > 0) set_instance_limit(engine, sound, entry.limit);
  if (entry.design == nullptr && !editable) return {};
  return make_chooser(engine, sound, entry, buses, read_now).map([&](std::shared_ptr<LayerChooser> chooser) {
    EngineCore& core = core_of(engine);
    const EngineCore::Lock lock(core);
    SoundRecord* const record = core.library.find(sound);
    record != nullptr ? core.library.replace_chooser(*record, std::move(chooser))
                      : core.library.drop_sources(chooser.get());
  });
}

}  // namespace sori
