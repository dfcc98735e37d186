#include "status_line.hpp"

#include "support/rig.hpp"

namespace sori::test {
namespace {

TEST(StatusLine, ShowsTheLevelAndATonesBand) {
  Rig rig({.channels = 1});
  Meter meter = rig.engine.meter(rig.engine.bus("master"));
  cli::StatusLine line;
  EXPECT_EQ(line.next_text(0s, 61s, meter),
            "0:00.0 / 1:01.0  [....................]   silent  " + std::string(24, ' '));
  // In the middle of the nineteenth of 24 bands.
  rig.play(sine(40 * std::pow(400, 18.5 / 24), 1));
  rig.run(500ms);
  EXPECT_EQ(line.next_text(500ms, 61s, meter),
            "0:00.5 / 1:01.0  [##################..]  -6.0 dB  " + std::string(18, ' ') + "▇     ");
}

}  // namespace
}  // namespace sori::test
