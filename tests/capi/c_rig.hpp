#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "sori/sori.h"
#include "support/rig.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

template <class Options>
using Change = std::function<void(Options&)>;
inline constexpr auto kNoChange = [](auto&) {};

/// An offline engine made through C. A test fails if it leaves anything in the log.
class CApi : public testing::Test {
 protected:
  CApi() { restart(); }
  ~CApi() override {
    sori_destroy(audio);
    EXPECT_THAT(log, testing::IsEmpty());
  }

  void restart(const Change<sori_config>& change = kNoChange) {
    sori_destroy(audio);
    sori_config config = sori_config_defaults();
    config.output = SORI_OUTPUT_OFFLINE;
    change(config);
    config.log = [](void* user, sori_log_level, const char* message) {
      try {
        static_cast<CApi*>(user)->log.emplace_back(message);
      } catch (const std::bad_alloc&) {
        // Some tests take all memory away, and a callback must not throw.
      }
    };
    config.log_user = this;
    audio = sori_create(&config, nullptr);
  }

  sori_sound load(const Samples& mono, const char* id = nullptr,
                  const Change<sori_sound_settings>& change = kNoChange) {
    sori_load_options options = sori_load_options_defaults();
    options.id = id;
    change(options.settings);
    return sori_load_pcm(audio, mono.data(), mono.size(), kRate, 1, &options, nullptr);
  }
  /// A looping constant that is heard at `level` on each side.
  sori_sound steady(float level = 0.5F, const char* id = nullptr, double seconds = 4) {
    return load(constant(level / kCentre, seconds), id, [](auto& settings) {
      settings.play.loop = 1;
      settings.overlap_gain = 1;
    });
  }
  sori_voice play(sori_sound sound, const Change<sori_play_options>& change = kNoChange) {
    sori_play_options options = sori_play_options_defaults();
    change(options);
    return sori_play(audio, sound, &options);
  }

  Samples run(double seconds) {
    Samples out(sori_to_frames(audio, seconds) * sori_channels(audio));
    sori_render(audio, out.data(), static_cast<std::uint32_t>(out.size()));
    return out;
  }
  /// The peak of one side, once a change has settled.
  double level(int side = 0) {
    run(0.15);
    return peak(channel(run(0.02), side));
  }
  /// How strong a tone is on the left, once a change has settled.
  double tone(double hz) {
    run(0.1);
    return fit_sine(channel(run(0.1), 0), hz).amplitude;
  }

  /// The message in `error`, which it frees.
  std::string message() { return own(std::exchange(error, nullptr)); }
  static std::string own(char* text) {
    std::string copy = text != nullptr ? text : "(null)";
    sori_free(text);
    return copy;
  }
  std::vector<std::string> take_log() { return std::exchange(log, {}); }

  sori_engine* audio = nullptr;
  char* error = nullptr;
  std::vector<std::string> log;
};

MATCHER_P(About, value, "") { return std::abs(static_cast<double>(arg) - value) <= 0.005; }

/// A tenth of a second of 16-bit mono WAV, which is heard at 0.354 on each side.
inline std::string wav_file() {
  using namespace std::string_literals;
  std::string bytes = "RIFF\xA4\x25\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x80\xBB\0\0\0\x77\1\0\2\0\x10\0data\x80\x25\0\0"s;
  for (int i = 0; i < 4800; ++i) bytes += "\0\x40"s;
  return bytes;
}
inline constexpr double kWavLevel = 0.5 * kCentre;
inline constexpr const char* kCoinBank = R"({"sounds": {"coin": {"file": "coin.wav", "loop": true}}})";

}  // namespace sori::test
