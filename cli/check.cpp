#include "check.hpp"

#include <fmt/core.h>

#include "sori/bank.hpp"
#include "sori/engine.hpp"
#include "sori/pack.hpp"

namespace sori::cli {

Result<> check(const CheckRequest& request) {
  const std::vector<std::string>& banks = request.banks;
  const PackOptions options{.buses = request.buses, .banks = {banks.begin(), banks.end() - 1}};
  if (auto read = proofread_bank(banks.back(), options); !read) return read;
  // What is left to find needs an engine, such as a bank that names what only a later one has.
  Engine engine({.output = Output::kOffline});
  for (const std::string& name : request.buses) {
    if (const auto bus = engine.add_bus(name); !bus) return fail(bus.error());
  }
  for (const std::string& path : banks) {
    const auto bank = load_bank(engine, path);
    if (!bank) return fail(bank.error());
    fmt::print("{}: {} sound{}, no problems\n", path, bank->sounds.size(), bank->sounds.size() == 1 ? "" : "s");
  }
  return {};
}

}  // namespace sori::cli
