#pragma once

#include <gmock/gmock.h>

#include "sori/encoder.hpp"
#include "stage/units/paths.hpp"
#include "stage/units/text_file.hpp"
#include "support/rig.hpp"
#include "support/temp_dir.hpp"

namespace sori::stage {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A folder for an editor to work in.
class EditorFiles : public testing::Test {
 protected:
  EditorFiles() {
    std::filesystem::create_directories(dir / "installed");
    std::filesystem::create_directories(dir / "other");
  }

  std::string path(std::string_view name) const { return real_path(dir / name); }
  std::string text(std::string_view name) const { return read_text(path(name)).value_or("no file"); }

  std::string tone(std::string_view name, double hz, double seconds) const {
    const auto encoder = open_encoder(path(name), {.rate = test::kRate, .channels = 1}).value();
    EXPECT_TRUE(encoder->write(test::sine(hz, seconds)) && encoder->finish());
    return path(name);
  }

  test::TempDir dir;
};

}  // namespace sori::stage
