#pragma once

#include <string>
#include <string_view>

#include "sori/music.hpp"
#include "sori/result.hpp"

// What the snapshots that are on make of the mix. Callers hold the engine's lock.
namespace sori {

struct EffectRecord;
struct EngineCore;

/// An error if it names a bus, an effect or a parameter that is not there, or has a value out of range.
Result<> check_snapshot(EngineCore& core, const Snapshot& snapshot);

/// Replaces any of the same name. If that was on, this one is.
void define_snapshot(EngineCore& core, std::string_view name, Snapshot snapshot);
/// If it was on, it fades out.
void forget_snapshot(EngineCore& core, const std::string& name);

/// Fades all that has changed since the last call.
void apply_snapshots(EngineCore& core, Seconds fade, Frame at);
/// Gives an effect the values that the snapshots have for its name, before it is first heard.
void hold_new_effect(EngineCore& core, EffectRecord& effect, Frame at);

}  // namespace sori
