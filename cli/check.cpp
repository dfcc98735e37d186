#include "check.hpp"

#include <fmt/core.h>

#include "sori/bank.hpp"
#include "sori/engine.hpp"
#include "sori/pack.hpp"

namespace sori::cli {

Result<> check(const std::string& path) {
  if (auto read = proofread_bank(path); !read) return read;
  // What is left to find needs an engine, such as a loop that does not fit its clip.
  Engine engine({.output = Output::kOffline});
  const auto bank = load_bank(engine, path, {.read_audio = true});
  if (!bank) return fail(bank.error());
  fmt::print("{}: {} sound{}, no problems\n", path, bank->sounds.size(), bank->sounds.size() == 1 ? "" : "s");
  return {};
}

}  // namespace sori::cli
