#pragma once

#include "bank/timeline_rig.hpp"

namespace sori::test {

/// Adds 1.wav to 4.wav: stereo, 50 ms, and constant at a hundredth of their number.
class DesignRig : public TimelineRig {
 protected:
  DesignRig() {
    for (int i = 1; i <= 4; ++i)
      files.write_audio(fmt::format("{}.wav", i), constant(0.01F * static_cast<float>(i), 0.1), 2);
  }

  static std::string bank_of(std::string_view sound, std::string_view more = "") {
    return fmt::format(R"("bank": {{"sounds": {{"s": {{{}}}}}}}, {})", sound, more);
  }

  /// With a bank of one sound, "s", that has these keys. It must give the same bits at any pull size.
  Rendered hear(std::string_view sound, std::string_view cues, std::string_view more = "") const {
    Rendered out = render(cues, bank_of(sound, more));
    EXPECT_EQ(max_difference(out.mix, render(cues, bank_of(sound, more), 77).mix), 0);
    return out;
  }

  /// Plays of "s", one every `gap` seconds.
  static std::string plays(int count, double gap, std::string_view keys = "") {
    std::string cues;
    for (int i = 0; i < count; ++i)
      cues += fmt::format(R"({}{{{} "at": {}, "play": "s"}})", i > 0 ? "," : "", keys, i * gap);
    return cues;
  }

  /// Which of the numbered files is heard at each tenth of a second, such as "1203".
  static std::string picks(const Rendered& out) {
    std::string heard;
    for (Frame frame = 1000; frame < out.frames(); frame += kRate / 10)
      heard += std::to_string(std::lround(out.mix[2 * frame] * 100));
    return heard;
  }
};

}  // namespace sori::test
