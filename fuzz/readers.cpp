#include "readers.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace sori::fuzz {
namespace {

constexpr FileKind kKinds[] = {
    {"audio", Shape::kBytes, read_audio},       {"bank", Shape::kJson, read_bank},
    {"pack", Shape::kBytes, read_bank},         {"timeline", Shape::kJson, read_timeline},
    {"recording", Shape::kJson, read_timeline}, {"calibration", Shape::kLines, read_calibration},
#ifdef SORI_FUZZ_STAGE
    {"usp", Shape::kLines, read_pattern},       {"ani", Shape::kLines, read_animation},
    {"unit", Shape::kLines, read_unit},         {"bulletml", Shape::kLines, read_bulletml},
    {"looks", Shape::kLines, read_looks},
#endif
};

}  // namespace

const FileKind& find_kind(std::string_view name) {
  for (const FileKind& kind : kKinds) {
    if (kind.name == name) return kind;
  }
  fmt::print(stderr, "no kind of file is named \"{}\"\n", name);
  std::exit(2);
}

void require(bool condition, std::source_location where) {
  if (condition) return;
  fmt::print(stderr, "{}:{}: a promise is broken\n", where.file_name(), where.line());
  std::abort();
}

}  // namespace sori::fuzz
