#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <cmath>
#include <string>
#include <vector>

#include "sori/timeline.hpp"
#include "support/timeline_files.hpp"

namespace sori::test {

struct Rendered {
  /// The left channel at this time.
  float at(double seconds) const { return mix.at(2 * std::lround(seconds * kRate)); }
  Frame frames() const { return std::ssize(mix) / 2; }

  Samples mix;
  /// Such as "car playing 0.500".
  std::vector<std::string> reports;
  std::string log;
  std::string error;
};

class TimelineRig : public testing::Test {
 protected:
  /// `more` is any other keys of the timeline, each followed by a comma.
  Rendered attempt(std::string_view cues, std::string_view more = "", int block = 1024) const {
    Rendered out;
    const auto log = [&](LogLevel, std::string_view message) { out.log += message; };
    const auto report = [&](const VoiceReport& r) {
      out.reports.push_back(fmt::format("{} {} {:.3f}", r.name, to_string(r.state), r.position.count()));
    };
    const auto keep = [&](std::span<const float> samples) {
      out.mix.insert(out.mix.end(), samples.begin(), samples.end());
      return Result<>();
    };
    const std::string path = files.write("t.json", fmt::format(R"({{{} "cues": [{}]}})", more, cues));
    const Result<> result =
        Timeline::open(path, {.output = Output::kOffline, .log = log}, report).and_then([&](Timeline timeline) {
          return timeline.render(keep, block);
        });
    if (!result) out.error = result.error().message;
    return out;
  }

  /// The same, where nothing should go wrong.
  Rendered render(std::string_view cues, std::string_view more = "", int block = 1024) const {
    Rendered out = attempt(cues, more, block);
    EXPECT_EQ(out.error + out.log, "");
    return out;
  }

  TimelineFiles files;
};

}  // namespace sori::test
