#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "bank/table.hpp"

namespace sori {

/// The latest time that a bank or a timeline may name, in seconds.
inline constexpr double kMaxFileSeconds = kMaxPosition.count();

/// Tells whether the engine has a bus that no bank being read defines.
using BusExists = std::function<bool(std::string_view name)>;

/// Fills a BankTable, and looks up what a timeline refers to in it.
class BankReader {
 public:
  BankReader(BankTable& table, SourceFiles& files, BusExists bus_exists = {});

  /// Reads all the banks of the table at once, so that each may use the buses of the others.
  void read(std::span<const JsonValue> banks, const LoadedNames& loaded = {});

  PlayKeys read_play_keys(JsonFields& fields);
  /// The number of the bus, or a problem at `where`.
  std::optional<int> find_bus(std::string_view name, JsonValue where);
  /// The same for a value that is the name. Nothing, and no problem, if it is absent.
  std::optional<int> find_bus(JsonValue name);

 private:
  int add_bus(std::string_view name, std::optional<int> parent);
  void read_bus(JsonValue bus);
  void order_buses(Problems& problems);
  void read_sound(JsonValue sound);
  void read_listed_sound(JsonValue sound, int bus);
  void add_sound(std::string_view id, SoundEntry entry, JsonValue where);

  BankTable& table_;
  SourceFiles& files_;
  BusExists bus_exists_;
};

/// Reads and checks one bank file. The error has a line for each problem.
Result<std::unique_ptr<const BankTable>> read_bank_table(std::string_view path, FileSystem& files,
                                                         BusExists bus_exists = {}, std::uint64_t seed = 1,
                                                         const LoadedNames& loaded = {});

}  // namespace sori
