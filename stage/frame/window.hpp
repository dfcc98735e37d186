#pragma once

#include <memory>

#include "sori/result.hpp"
#include "stage/frame/loop.hpp"

namespace sori::stage {

/// Opens a resizable, double-buffered window. F11 or Alt+Enter switches it to and from full screen. It must outlive the
/// stage that it shows.
Result<std::unique_ptr<Display>> open_window();

}  // namespace sori::stage
