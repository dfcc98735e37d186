#include <gtest/gtest.h>

#include <cmath>
#include <filesystem>

#include "sori/devices.hpp"
#include "sori/inspector.hpp"
#include "stage/driver/driver.hpp"
#include "stage/soundboard/board.hpp"
#include "support/rig.hpp"
#include "support/simulated_backend.hpp"
#include "support/timeline_files.hpp"

namespace sori::stage {
namespace {

using namespace test;
using testing::IsEmpty;

double effect_hz(int number) { return 240 + 20 * number; }
double track_hz(int number) { return 100 + 40 * number; }

// The stage's content, with a low tone of its own in place of each sound, so that each can be measured in a mix and a
// click stands out.
struct ToneContent : TimelineFiles {
  ToneContent() {
    const std::filesystem::path real = find_content();
    std::filesystem::copy(real / "fonts", *this / "fonts");
    std::filesystem::create_directory(*this / "soundboard");
    std::filesystem::copy(real / "soundboard/bank.json", *this / "soundboard");
    const auto write = [&](const BoardSound& sound, const char* extension, const Samples& samples) {
      write_audio(std::string("soundboard/") + (sound.id + sizeof "board") + extension, samples, 1);
    };
    for (int i = 0; i < 9; ++i) write(kBoardEffects[i], ".wav", sine(effect_hz(i), 1, kRate, 0.08));
    for (int i = 0; i < 3; ++i) write(kBoardTracks[i], ".wav", sine(track_hz(i), 10, kRate, 0.4));
    // The decoder goes by the bytes, and not by the name.
    for (const BoardSound& track : kBoardTracks) {
      const std::string path = *this / "soundboard/" + (track.id + sizeof "board");
      std::filesystem::rename(path + ".wav", path + ".ogg");
    }
  }
};

class SoundboardTones : public testing::Test {
 protected:
  void TearDown() override {
    EXPECT_THAT(channel(driver.recording(), 0), HasNoClick());
    EXPECT_THAT(driver.log(), IsEmpty());
  }

  /// The level of a tone, once the last key has had its effect.
  double level(double hz) {
    driver.run(100ms);
    return fit_sine(channel(driver.run(100ms), 0), hz).amplitude;
  }
  double effect_level() {
    driver.audio().stop(driver.audio().bus("sfx"));
    driver.step();
    driver.press(SDLK_1);
    return level(effect_hz(0));
  }
  double position() { return driver.audio().position(driver.audio().music().back().voice).count(); }

  static constexpr double kMusic = 0.4 * 0.5 * kCentre;
  static constexpr double kEffect = 0.08 * 0.6 * kCentre;

  ToneContent content;
  Driver driver{"soundboard", {}, {.content = content / ""}};
};

TEST_F(SoundboardTones, EachDigitPlaysItsOwnEffectOverTheMusic) {
  for (int key = 0; key < 9; ++key) {
    driver.press(SDLK_1 + key);
    const Samples heard = channel(driver.run(100ms), 0);
    for (int effect = 0; effect < 9; ++effect)
      EXPECT_EQ(fit_sine(heard, effect_hz(effect)).amplitude > 0.01, effect == key) << key << " " << effect;
    EXPECT_NEAR(fit_sine(heard, track_hz(0)).amplitude, kMusic, 1e-3);
    driver.audio().stop(driver.audio().bus("sfx"));
  }
}

TEST_F(SoundboardTones, AHeldKeyOverlapsMoreQuietlyAndThenSteals) {
  const Inspector inspector(driver.audio());
  const auto gains = [&] {
    std::vector<float> found;
    for (const VoiceStatus& voice : inspector.voices()) {
      if (voice.bus == driver.audio().bus("sfx")) found.push_back(voice.gain / 0.6F);
    }
    return found;
  };
  driver.key_down(SDLK_1);
  driver.step(34);
  EXPECT_THAT(gains(), testing::Pointwise(testing::FloatNear(1e-3F), {1.0F, 0.8F, 0.64F, 0.512F, 0.4096F}));
  EXPECT_FALSE(driver.shows("stealing"));
  driver.step(20);
  EXPECT_EQ(gains().size(), 5);
  EXPECT_TRUE(driver.shows("stealing"));
  driver.key_up(SDLK_1);
  driver.run(1s);
  EXPECT_THAT(gains(), IsEmpty());
}

TEST_F(SoundboardTones, LosingTheFocusLetsGoOfAHeldPad) {
  driver.move_to(driver.find("Coin")->centre());
  driver.send({.type = Event::Type::kButtonDown, .position = driver.stage().pointer()});
  driver.run(500ms);
  EXPECT_GT(driver.audio().stats().voices, 3);
  driver.send({.type = Event::Type::kFocusLost});
  driver.run(1100ms);
  EXPECT_EQ(driver.audio().stats().voices, 1);
}

TEST_F(SoundboardTones, MMutesTheEffectsAlone) {
  driver.press(SDLK_1);
  driver.press(SDLK_m);
  EXPECT_LT(level(effect_hz(0)), 1e-4);
  EXPECT_NEAR(level(track_hz(0)), kMusic, 1e-3);
  driver.press(SDLK_m);
  EXPECT_NEAR(level(effect_hz(0)), kEffect, 1e-3);
}

TEST_F(SoundboardTones, QAndWMoveTheMusicAndEAndRTheEffects) {
  for (int i = 0; i < 4; ++i) driver.press(SDLK_w);
  EXPECT_NEAR(level(track_hz(0)), kMusic * slider_to_gain(0.8F), 1e-3);
  EXPECT_NEAR(effect_level(), kEffect, 1e-3);
  for (int i = 0; i < 2; ++i) driver.press(SDLK_r);
  EXPECT_NEAR(effect_level(), kEffect * slider_to_gain(0.9F), 1e-3);
  EXPECT_TRUE(driver.shows("80%") && driver.shows("90%"));
  for (int i = 0; i < 6; ++i) {
    driver.press(SDLK_q);
    driver.press(SDLK_e);
  }
  EXPECT_NEAR(level(track_hz(0)), kMusic, 1e-3);
  EXPECT_NEAR(effect_level(), kEffect, 1e-3);
  for (int i = 0; i < 21; ++i) driver.key_down(SDLK_w);
  EXPECT_LT(level(track_hz(0)), 1e-4);
}

TEST_F(SoundboardTones, TGoesRoundTheTracks) {
  for (const int track : {1, 2, 0}) {
    driver.press(SDLK_t);
    driver.run(1s);
    EXPECT_NEAR(level(track_hz(track)), kMusic, 1e-3);
    EXPECT_LT(level(track_hz((track + 2) % 3)), 1e-4);
    EXPECT_TRUE(driver.shows(kBoardTracks[track].title));
  }
}

TEST_F(SoundboardTones, PHoldsTheMusicInItsPlaceWhileEffectsPlay) {
  driver.run(500ms);
  driver.press(SDLK_p);
  EXPECT_LT(level(track_hz(0)), 1e-4);
  const double held = position();
  EXPECT_NEAR(effect_level(), kEffect, 1e-3);
  EXPECT_EQ(position(), held);
  driver.press(SDLK_p);
  EXPECT_NEAR(level(track_hz(0)), kMusic, 1e-3);
  EXPECT_NEAR(position(), held + 0.25, 0.02);
}

TEST_F(SoundboardTones, ATrackChosenDuringAPauseIsAllThatIsHeardAfterIt) {
  driver.run(200ms);
  driver.press(SDLK_p);
  driver.press(SDLK_t);
  driver.run(100ms);
  EXPECT_THAT(driver.run(1200ms), IsSilent());
  driver.press(SDLK_p);
  // The new one is fading in, which spreads it a little.
  EXPECT_LT(level(track_hz(0)), 1e-3);
  driver.run(1s);
  EXPECT_NEAR(level(track_hz(1)), kMusic, 1e-3);
}

TEST_F(SoundboardTones, CReadsEverythingAgainAndKeepsTheSettings) {
  driver.press(SDLK_t);
  driver.press(SDLK_w);
  driver.run(1s);
  driver.press(SDLK_2);
  const Sound before = driver.audio().find_sound("board.coin");
  content.write_audio("soundboard/coin.wav", sine(460, 1, kRate, 0.08), 1);
  driver.press(SDLK_c);
  EXPECT_EQ(driver.audio().load_state(before), LoadState::kUnloaded);
  EXPECT_LT(level(effect_hz(1)), 1e-4);
  EXPECT_NEAR(level(track_hz(1)), kMusic * slider_to_gain(0.95F), 1e-3);
  EXPECT_LT(position(), 0.5);
  driver.press(SDLK_1);
  EXPECT_NEAR(level(460), kEffect, 1e-3);
}

TEST_F(SoundboardTones, TheSeekBarMovesTheMusicAtAnySizeOfWindow) {
  driver.run(100ms);
  driver.drag({700, 399}, {688 + 516 * 0.6F, 420});
  EXPECT_NEAR(position(), 6, 0.1);
  EXPECT_TRUE(driver.shows("0:06.0") && driver.shows("0:10.0")) << driver.text();
  driver.resize({1920, 1080});
  driver.press(SDLK_p);
  driver.click(Vec2{688 + 516 * 0.25F, 399} * 1.5F);
  driver.run(100ms);
  EXPECT_NEAR(position(), 2.5, 0.06);
}

TEST(Soundboard, ItsOwnSoundsAreHeardAndHaveNoClickAtTheirEnds) {
  Driver driver("soundboard");
  EXPECT_GT(rms(driver.run(500ms)), 0.02);
  driver.press(SDLK_p);
  driver.run(100ms);
  for (int key = 0; key < 9; ++key) {
    driver.key_down(SDLK_1 + key);
    driver.key_up(SDLK_1 + key);
    const Seconds length = driver.audio().info(driver.audio().find_sound(kBoardEffects[key].id))->length();
    const Samples heard = channel(driver.run(length + 50ms), 0);
    const auto sounds = [](float sample) { return sample != 0; };
    EXPECT_GT(peak(heard), 0.15) << key;
    EXPECT_LT(std::abs(*std::find_if(heard.begin(), heard.end(), sounds)), 0.002) << key;
    EXPECT_LT(std::abs(*std::find_if(heard.rbegin(), heard.rend(), sounds)), 0.002) << key;
  }
  EXPECT_THAT(driver.log(), IsEmpty());
}

TEST(Soundboard, ThePickerMovesTheSoundToAnotherDevice) {
  const auto backend = std::make_shared<SimulatedBackend>();
  backend->plug({.id = "speakers"});
  backend->plug({.id = "100%s ##phones"});
  Driver driver("soundboard", {}, {.audio = {.backend = backend}});
  driver.run(500ms);
  driver.click("##output");
  driver.click("##device", 1);
  driver.run(1s);
  EXPECT_EQ(driver.audio().devices().active()->id, "100%s ##phones");
  EXPECT_TRUE(driver.shows("100%s ##phones"));
  EXPECT_FALSE(backend->played("100%s ##phones").empty());
}

}  // namespace
}  // namespace sori::stage
