#include "bank/timeline_rig.hpp"

namespace sori::test {
namespace {

using testing::HasSubstr;

class TimelineSpaceCues : public TimelineRig {
 protected:
  TimelineSpaceCues() { files.write_audio("one.wav", constant(1, 1), 1); }
};

TEST_F(TimelineSpaceCues, PlaceAndGlideVoicesAndTheListener) {
  const Rendered out = render(R"(
      {"play": "one.wav", "as": "s", "position": [-2, 0, 0], "doppler": 0},
      {"at": 0.1, "set": "s", "position": [-6, 0, 0], "fade": 0.4},
      {"at": 0.6, "set": "listener", "position": [-2, 0], "velocity": [0, 0, -5]},
      {"at": 0.8, "set": "listener", "direction": [0, 0, 1]})");
  EXPECT_EQ(out.at(0), 0.5F);
  EXPECT_EQ(out.at(0.1), 0.5F);
  EXPECT_NEAR(out.at(0.3), 0.25, 1e-3);
  EXPECT_NEAR(out.at(0.7), 0.25, 1e-6);
  EXPECT_EQ(out.at(0.9), 0);
}

TEST_F(TimelineSpaceCues, ACueAddsToTheKeysOfItsSound) {
  const Rendered out =
      render(R"({"play": "s", "emitter": "car", "max_distance": 12}, {"set": "emitter:car", "teleport": [-700, 0]},
                                 {"at": 0.5, "set": "emitter:car", "position": [-7, 0], "volume": 0.5})",
             R"("engine": {"space": {"units_per_metre": 2}},
                                 "bank": {"sounds": {"s": {"file": "one.wav", "rolloff": "linear"}}},)");
  EXPECT_EQ(out.at(0.4), 0);
  EXPECT_NEAR(out.at(0.6), 0.25, 1e-6);
}

TEST_F(TimelineSpaceCues, SwitchHrtfAndSpeakers) {
  const Rendered out = render(R"({"play": "one.wav", "volume": 0.5, "position": [1, 0, 0]},
                                 {"at": 0.3, "set": "output", "hrtf": false}, {"at": 0.6, "set": "output", "speakers": "mono"})",
                              R"("engine": {"hrtf": true},)");
  EXPECT_GT(std::abs(out.at(0.2)), 0.05);
  EXPECT_EQ(out.at(0.5), 0);
  EXPECT_NEAR(out.at(0.7), 0.35355, 1e-5);
}

TEST_F(TimelineSpaceCues, NameWhatIsWrong) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {R"({"play": "one.wav", "position": [1]})", "[x, y, z]"},
      {R"({"play": "one.wav", "min_distance": 5, "max_distance": 2})", "more than"},
      {R"({"play": "one.wav", "distance_curve": [[5, 1], [2, 0]]})", "in order"},
      {R"({"set": "bus:sfx", "position": [0, 0, 0]})", "has a position"},
      {R"({"set": "listener:1", "position": [0, 0, 0]})", "from 0 to 0"},
      {R"({"stop": "listener"})", "a listener takes only"},
      {R"({"set": "emitter:car", "position": [0, 0, 0]})", "no play cue uses"},
      {R"({"set": "bus:sfx", "hrtf": true})", R"(on "output")"},
  };
  for (const auto& [cue, cause] : cases) EXPECT_THAT(attempt(cue).error, HasSubstr(cause)) << cue;
}

}  // namespace
}  // namespace sori::test
