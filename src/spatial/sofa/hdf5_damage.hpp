#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace sori {

/// Where the first damaged record of an HDF5 file starts, if there is one. libmysofa ignores the format's checksums,
/// and can crash or hang on a file with one wrong byte. This finds accidents, and is no defence against a forgery.
std::optional<std::size_t> find_hdf5_damage(std::string_view file);

}  // namespace sori
