#pragma once

#include <gmock/gmock.h>

#include "stage/units/paths.hpp"
#include "stage/units/text_file.hpp"
#include "support/rig.hpp"
#include "support/timeline_files.hpp"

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
    dir.write_audio(name, test::sine(hz, seconds), 1);
    return path(name);
  }

  test::TimelineFiles dir;
};

}  // namespace sori::stage
