#include "support/temp_dir.hpp"

#include <fstream>
#include <random>

namespace sori::test {

TempDir::TempDir() {
  std::random_device random;
  do {
    root_ = std::filesystem::temp_directory_path() / ("sori-test-" + std::to_string(random()));
  } while (!std::filesystem::create_directory(root_));
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string TempDir::write(std::string_view name, std::string_view content) const {
  const std::filesystem::path path = path_of(name);
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << content;
  return path.string();
}

}  // namespace sori::test
