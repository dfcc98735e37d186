#pragma once

// What the main() of `sori` and of `sori-stage` have in common.

#include <fmt/core.h>
#include <CLI/CLI.hpp>

#include <cstdio>
#include <optional>
#include <string>

#include "interrupt.hpp"
#include "sori/result.hpp"

namespace sori::cli {

inline constexpr int kBadInput = 1;
inline constexpr int kWrongCall = 2;
inline constexpr int kInterrupted = 130;

/// A CLI11 check.
inline std::string is_png(const std::string& path) {
  return CLI::detail::to_lower(path).ends_with(".png") ? "" : "the name must end in .png";
}

/// Gives an exit status if the program is to end here, after a wrong call or with help shown. `examples` close the
/// help.
inline std::optional<int> parse(CLI::App& app, const std::string& examples, int argc, char** argv) {
  app.footer("Examples:\n" + examples + "\nExit status: 0 on success, 1 on bad input, 2 on a wrong call.");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& shown) {
    return app.exit(shown);
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    fmt::print(stderr, "{0}: {1}\nSee `{0} {2}--help`.\n", app.get_name(), error.what(),
               chosen.empty() ? "" : chosen[0]->get_name() + " ");
    return kWrongCall;
  }
  return std::nullopt;
}

/// Prints the error, if there is one, and gives the exit status.
inline int conclude(const Result<>& result) {
  if (result) return 0;
  fmt::print(stderr, "{}\n", result.error().message);
  return interrupted() ? kInterrupted : kBadInput;
}

}  // namespace sori::cli
