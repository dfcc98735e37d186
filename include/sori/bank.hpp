#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "sori/export.h"
#include "sori/handles.hpp"
#include "sori/result.hpp"

namespace sori {

class Engine;

/// What load_bank put in an engine. Dropping it unloads nothing.
struct Bank {
  /// In the order of the file.
  std::vector<Sound> sounds;
  std::vector<Zone> zones;
  /// For unload_bank to find a watched bank by, since edits change what it has. Otherwise 0.
  std::uint64_t watch = 0;
  /// For unload_bank to find its playlists, snapshots and scenes by.
  std::uint64_t score = 0;
};

struct BankOptions {
  /// Reads every sound's audio now, so that a broken file is a problem too. Otherwise that waits for the first play or
  /// for Engine::preload.
  bool read_audio = false;
  /// Reloads the bank and its audio files when they change on disk. kReloaded or kReloadFailed follows each change.
  bool watch = false;
};

/// Adds the buses, sounds and tags of a bank file to the engine, so that `engine.play("coin")` plays by id. A bank with
/// any problem is refused whole, with a line for each. Loading the same bank again counts one more load of its sounds.
SORI_API Result<Bank> load_bank(Engine& engine, std::string_view path, const BankOptions& options = {});

/// Takes back one load of each of the bank's sounds, and removes its zones, playlists, snapshots and scenes. Its buses
/// stay, with their effects and ducking.
SORI_API void unload_bank(Engine& engine, const Bank& bank);

}  // namespace sori
