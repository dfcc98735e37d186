#pragma once

#include <memory>
#include <set>
#include <string>

#include "bank/table.hpp"
#include "sori/bank.hpp"

namespace sori {

/// A bank as an engine has it now.
struct LiveBank {
  std::string path;
  std::shared_ptr<FileSystem> files;
  std::unique_ptr<const BankTable> table;
  Bank installed;
  /// Impulse responses that have been saved since their effects were made.
  std::set<std::string> edited_effect_files;
};

/// Reads a bank file for this engine, whose buses it may use. `before` is what the file said, if it has been edited.
Result<std::unique_ptr<const BankTable>> read_bank_for(Engine& engine, std::string_view path, FileSystem& files,
                                                       const BankTable* before = nullptr);

/// Reads the file again, and changes in the engine what was changed there. If it has any problem, nothing is heard to
/// change.
Result<> reload_bank(Engine& engine, LiveBank& bank);

}  // namespace sori
