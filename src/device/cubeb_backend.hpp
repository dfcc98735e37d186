#pragma once

#include <memory>

#include "sori/backend.hpp"

namespace sori {

/// The system's devices. Null in a build without cubeb.
std::shared_ptr<Backend> make_cubeb_backend();

}  // namespace sori
