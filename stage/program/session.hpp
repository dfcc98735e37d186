#pragma once

#include <optional>
#include <string>

#include "stage/frame/scene.hpp"

namespace sori::stage {

/// What the command line asks for.
struct Session {
  std::string scene = "menu";
  Arguments arguments;
  /// Simulated time to run for. Without it, a window opens.
  std::optional<double> seconds;
  std::string record;
  std::string screenshot;
};

Result<> run_session(const Session& session);

}  // namespace sori::stage
