#include "check.hpp"

#include <fmt/core.h>

#include "sori/bank.hpp"
#include "sori/engine.hpp"

namespace sori::cli {

Result<> check(const std::string& path) {
  Engine engine({.output = Output::kOffline});
  const auto bank = load_bank(engine, path, {.read_audio = true});
  if (!bank) return fail(bank.error());
  fmt::print("{}: {} sound{}, no problems\n", path, bank->sounds.size(), bank->sounds.size() == 1 ? "" : "s");
  return {};
}

}  // namespace sori::cli
