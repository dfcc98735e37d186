#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "sori/engine.hpp"
#include "support/timeline_files.hpp"

namespace sori::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

class Command : public testing::Test {
 protected:
  /// Runs a line of shell in the folder, with no audio device, and returns its exit status.
  int run(std::string_view line) {
    const int status =
        std::system(fmt::format(R"(cd '{}' && export SORI_AUDIO=off PATH='{}':"$PATH" && ({}) >out 2>err)", files / "",
                                SORI_PROGRAMS, line)
                        .c_str());
    out = read("out");
    err = read("err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  std::string read(std::string_view name) const {
    std::ostringstream text;
    text << std::ifstream(files / name, std::ios::binary).rdbuf();
    return text.str();
  }

  auto file_count() const { return std::distance(std::filesystem::directory_iterator(files / ""), {}); }

  TimelineFiles files;
  std::string out;
  std::string err;
};

TEST_F(Command, RenderWritesTheMixAndPrintsReports) {
  files.write("scenes/t.json", R"({"cues": [{"at": 0, "play": "../ramp.wav", "as": "차 \"1\""},
                                            {"at": 0.5, "report": "차 \"1\""}]})");
  ASSERT_EQ(run("sori render scenes/t.json -o mix.wav --block 77 --plot mix.png"), 0) << err;
  EXPECT_EQ(out, R"({"at": 0.5, "name": "차 \"1\"", "state": "playing", "position": 0.5})"
                 "\n");
  EXPECT_EQ(err, "");
  EXPECT_EQ(max_difference(files.read_audio("mix.wav"), files.read_audio("ramp.wav")), 0);
  EXPECT_THAT(read("mix.png"), StartsWith("\x89PNG"));
}

TEST_F(Command, InfoMeasuresLoudnessAndTruePeak) {
  const Samples tone = sine(1000, 2, kRate, std::pow(10, -23.0 / 20));
  files.write_audio("tone23.wav", interleave({tone, tone}), 2);
  ASSERT_EQ(run("sori info tone23.wav --loudness"), 0) << err;
  EXPECT_THAT(out, AllOf(HasSubstr("-23.0 LUFS"), HasSubstr("-23.0 dB")));
}

TEST_F(Command, RenderTakesARateAndChannels) {
  files.write("t.json", R"({"length": 0.5, "cues": [{"play": "tone.wav"}]})");
  ASSERT_EQ(run("sori render t.json -o mix.wav --rate 22050 --channels 1"), 0) << err;
  const Samples mix = files.read_audio("mix.wav");
  EXPECT_EQ(mix.size(), 11'025);
  EXPECT_GT(fit_sine(mix, 440, 22'050).sinad_db, 40);
}

TEST_F(Command, AFailedRenderLeavesItsOutputsAlone) {
  files.write("mix.wav", "old audio");
  files.write("mix.png", "old picture");
  files.write("missing.json", R"({"cues": [{"play": "gone.wav"}]})");
  files.write("endless.json", R"({"cues": [{"at": 2, "play": "tone.wav", "loop": true}]})");
  files.write("good.json", R"({"cues": [{"play": "tone.wav"}]})");
  run("true");
  const auto before = file_count();

  EXPECT_EQ(run("sori render missing.json -o mix.wav --plot mix.png"), 1);
  EXPECT_THAT(err, AllOf(StartsWith("missing.json:1: cues[0].play"), HasSubstr("gone.wav")));
  EXPECT_EQ(run("sori render endless.json -o mix.wav --plot mix.png"), 1);
  EXPECT_THAT(err, HasSubstr("never ends"));
  EXPECT_EQ(run("sori render good.json -o mix.wav --plot nowhere/mix.png"), 1);
  EXPECT_EQ(run("sori render good.json -o nowhere/mix.wav --plot mix.png"), 1);
  files.write("good.json", R"({"cues": [{"play": "tone.wav", "as": "v"}, {"report": "v"}]})");
  EXPECT_EQ(run("sori render good.json -o mix.wav >/dev/full"), 1);
  EXPECT_EQ(read("mix.wav"), "old audio");
  EXPECT_EQ(read("mix.png"), "old picture");
  EXPECT_EQ(file_count(), before);
}

TEST_F(Command, RenderDrawsThroughASymbolicLink) {
  files.write("t.json", R"({"cues": [{"play": "tone.wav"}]})");
  files.write("kept.png", "old picture");
  EXPECT_EQ(run("ln -s kept.png link.png && sori render t.json -o mix.wav --plot link.png && test -L link.png"), 0)
      << err;
  EXPECT_THAT(read("kept.png"), StartsWith("\x89PNG"));
}

TEST_F(Command, RenderTellsWhyAPlayWasNotHeard) {
  files.write("t.json", R"({"bank": {"sounds": {"s": {"file": "tone.wav", "cooldown": 1}}}, "length": 0.3, "cues": [
      {"play": "s", "as": "a"}, {"play": "s", "as": "b"}, {"at": 0.1, "report": "a"}, {"at": 0.1, "report": "b"}]})");
  EXPECT_EQ(run("sori render t.json -o mix.wav --why"), 0) << err;
  EXPECT_THAT(out, HasSubstr(R"("name": "a", "state": "playing", "position": 0.1, "fate": "heard"})"));
  EXPECT_THAT(out, HasSubstr(R"("name": "b", "state": "stopped", "position": 0.0, "fate": "cooldown"})"));
}

TEST_F(Command, AWrongCallExitsWithTwo) {
  for (const char* line : {"sori", "sori dance", "sori render t.json", "sori render t.json -o a.wav --rate 0",
                           "sori render t.json -o a.wav --block x", "sori play", "sori info a.wav --jsno"}) {
    EXPECT_EQ(run(line), 2) << line;
    EXPECT_THAT(err, HasSubstr("--help")) << line;
  }
}

TEST_F(Command, HelpAndVersionSucceed) {
  EXPECT_EQ(run("sori render --help"), 0);
  EXPECT_THAT(out, HasSubstr("--plot"));
  EXPECT_EQ(run("sori --version"), 0);
  EXPECT_THAT(out, StartsWith("sori 0."));
}

TEST_F(Command, InfoAndConvertGetTheirArguments) {
  ASSERT_EQ(run("sori convert ramp.wav -o copy.wav && sori info copy.wav --json"), 0) << err;
  EXPECT_THAT(out, AllOf(StartsWith("{"), HasSubstr("48000")));
  EXPECT_EQ(run("sori info gone.wav"), 1);
  EXPECT_THAT(err, HasSubstr("gone.wav"));
}

TEST_F(Command, CheckListsABanksProblems) {
  files.write("good.json", R"({"sounds": {"a": {"file": "tone.wav"}}})");
  files.write("bad.json", R"({"sounds": {"a": {"file": "good.json"}}})");
  EXPECT_EQ(run("sori check good.json"), 0);
  EXPECT_EQ(run("sori check bad.json"), 1);
  EXPECT_THAT(err, StartsWith("bad.json:1: sounds.a.file: good.json: "));
}

TEST_F(Command, PlayTellsAudioFromATimelineByContent) {
  files.write_audio("short.wav", sine(440, 0.05), 1);
  files.write("cues.wav",
              "// a timeline\n"
              R"({"cues": [{"play": "short.wav", "as": "v"}, {"report": "v"}]})");
  EXPECT_EQ(run("cp short.wav short.json && sori play short.json"), 0) << err;
  EXPECT_THAT(err, HasSubstr("no audio device"));
  EXPECT_EQ(run("sori play cues.wav"), 0) << err;
  EXPECT_THAT(out, HasSubstr(R"("name": "v")"));
  EXPECT_EQ(run("sori play gone.wav"), 1);
}

TEST_F(Command, PlayTakesARecording) {
  Engine game({.output = Output::kOffline, .rate = 22'050, .record = true});
  game.play(files / "tone.wav");
  Samples mix(2000);
  game.render(mix);
  ASSERT_TRUE(game.save_recording(files / "bug.json"));
  EXPECT_EQ(run("sori play bug.json"), 0) << err;
}

TEST_F(Command, PlayRepeatsATimelineWithItsReports) {
  files.write("t.json", R"({"length": 0.2, "cues": [{"play": "tone.wav", "as": "v"}, {"at": 0.1, "report": "v"}]})");
  EXPECT_EQ(run("sori play --loop t.json & while test $(wc -l <out) -lt 2 && kill -0 $!; do sleep 0.02; done; kill "
                "-INT $!; wait $!"),
            0)
      << err;
  const std::string line = R"({"at": 0.1, "name": "v", "state": "playing", "position": 0.1})"
                           "\n";
  EXPECT_THAT(out, StartsWith(line + line));
}

TEST_F(Command, PlayLoopsUntilItIsInterrupted) {
  // The warning about the device shows that it has started to play.
  EXPECT_EQ(run("sori play --loop tone.wav & while ! test -s err; do sleep 0.02; done; kill -INT $! $!; wait $!"), 0);
}

TEST_F(Command, TheDemoRendersWithoutADeviceAndKeepsEditedFiles) {
  files.write("demo/timeline.json", "my edit");
  ASSERT_EQ(run("sori-demo demo"), 0) << err;
  EXPECT_THAT(out, AllOf(HasSubstr("demo/demo.wav"), HasSubstr("demo/demo.png")));
  EXPECT_EQ(err, "");
  EXPECT_EQ(read("demo/timeline-1.json"), "my edit");
  const Samples mix = files.read_audio("demo/demo.wav");
  EXPECT_GT(mix.size(), 2 * 20 * kRate);
  EXPECT_LT(peak(mix), 0.95);
  EXPECT_GT(decibels(rms(mix)), -26);
  EXPECT_LT(sharpest_bend(channel(mix, 0)), 0.05);
}

TEST_F(Command, TheFirstExampleRunsToTheEndOfItsSound) {
  files.write_audio("short.wav", sine(440, 0.05), 1);
  EXPECT_EQ(run("example_first_sound short.wav"), 0) << err;
  EXPECT_EQ(run("example_first_sound gone.wav"), 1);
}

}  // namespace
}  // namespace sori::test
