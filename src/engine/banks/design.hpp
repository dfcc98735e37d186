#pragma once

#include <memory>
#include <vector>

#include "bank/table.hpp"
#include "sori/engine.hpp"

namespace sori {

class LayerChooser;

/// A bank's buses by their numbers, shared by its designed sounds.
using SharedBuses = std::shared_ptr<const std::vector<Bus>>;

/// Gives a sound the entry's design and instance limit, in place of any that it had. With `read_now` the design's
/// files are loaded, and otherwise only declared. An `editable` sound gets a design even if it is one plain file, since
/// only the voices of a design can follow an edit.
Result<> install_design(Engine& engine, Sound sound, const SoundEntry& entry, const SharedBuses& buses, bool read_now,
                        bool editable = false);

/// The first half of that. The chooser holds a load of each of its other files. Null if the sound has gone.
Result<std::shared_ptr<LayerChooser>> make_chooser(Engine& engine, Sound sound, const SoundEntry& entry,
                                                   const SharedBuses& buses, bool read_now);

void set_instance_limit(Engine& engine, Target target, InstanceLimit limit);

}  // namespace sori
