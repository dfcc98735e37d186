#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sori/result.hpp"
#include "stage/bullets/looks.hpp"

namespace sori::stage {

class Program;

/// A BulletML file and its side file, for any number of guns to share. See docs/stage-formats.md.
struct Barrage {
  std::string path;
  /// The first is for bullets with no label.
  std::vector<BulletKind> kinds;
  std::shared_ptr<Program> program;
};

/// Reads NAME.xml, and NAME.looks if that is beside it.
Result<std::shared_ptr<const Barrage>> read_barrage(const std::string& path);
/// The same from their texts.
Result<std::shared_ptr<const Barrage>> parse_barrage(std::string_view xml, std::string_view looks,
                                                     const std::string& path);

}  // namespace sori::stage
