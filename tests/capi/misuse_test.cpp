#include "capi/c_rig.hpp"

namespace sori::test {
namespace {

// Calls a function with this engine and this place for its error, and zeros for all else. Returns whether it gave 0.
template <class Value, class... Arguments>
bool call_with_zeros(Value (*function)(Arguments...), sori_engine* engine, char** error) {
  const auto argument = [&]<class T>(T zero) {
    if constexpr (std::is_same_v<T, sori_engine*>) zero = engine;
    if constexpr (std::is_same_v<T, char**>) zero = error;
    return zero;
  };
  if constexpr (std::is_void_v<Value>) {
    return function(argument(Arguments{})...), true;
  } else if constexpr (std::is_class_v<Value>) {
    return function().stamp == 0;
  } else {
    const Value value = function(argument(Arguments{})...);
    if constexpr (std::is_same_v<Value, sori_engine*>) sori_destroy(value);
    if constexpr (std::is_same_v<Value, sori_batch*>) sori_end_batch(value);
    if constexpr (std::is_same_v<Value, sori_meter*>) sori_meter_destroy(value);
    if constexpr (std::is_same_v<Value, sori_loudness_meter*>) sori_loudness_meter_destroy(value);
    if constexpr (std::is_same_v<Value, char*>) sori_free(value);
    return value == Value{};
  }
}

TEST_F(CApi, EveryFunctionTakesNullsAndZerosAndFailsOnlyWithAMessage) {
  play(steady());
  int functions = 0;
  const auto visit = [&]<class Value, class... Arguments>(std::string_view name, Value (*function)(Arguments...)) {
    ++functions;
    // With no config, sori_create would open the machine's own sound device.
    if (name == "sori_create") return;
    for (sori_engine* const engine : {static_cast<sori_engine*>(nullptr), audio}) {
      if (name == "sori_destroy" && engine != nullptr) continue;
      const bool failed = call_with_zeros(function, engine, &error);
      EXPECT_EQ(error != nullptr, failed && (std::is_same_v<Arguments, char**> || ...)) << name;
      message();
    }
  };
#include "every_function.inc"
  EXPECT_GT(functions, 150);
  take_log();
  sori_set_focused(audio, 1);
  EXPECT_THAT(level(), About(0.5));
}

TEST(CApiNullEngine, HasNoVoicesAndRendersSilence) {
  EXPECT_EQ(sori_get_state(nullptr, 0), SORI_VOICE_STOPPED);
  EXPECT_EQ(sori_get_fate(nullptr, 0), SORI_FATE_UNKNOWN);
  Samples out(16, 1);
  sori_render(nullptr, out.data(), 16);
  EXPECT_THAT(out, IsSilent());
}

TEST_F(CApi, AnErrorIsEitherReturnedOrLoggedOnce) {
  EXPECT_EQ(sori_load(audio, "none.wav", nullptr, &error), 0U);
  EXPECT_THAT(message(), HasSubstr("none.wav: "));
  EXPECT_THAT(log, testing::IsEmpty());
  sori_load(audio, "none.wav", nullptr, nullptr);
  sori_start_snapshot(audio, "nowhere", 0, SORI_NOW, nullptr);
  EXPECT_THAT(take_log(), ElementsAre(HasSubstr("none.wav: "), HasSubstr("nowhere")));
}

TEST_F(CApi, AFailedReadNamesItsFile) {
  const sori_files files{
      .open = [](void*, const char*, void**, std::uint64_t* size) -> sori_bool { return (*size = 1000) != 0; },
      .read = [](void*, void*, std::uint64_t, void*, std::uint64_t) -> std::int64_t { return -1; }};
  restart([&](auto& config) { config.files = files; });
  EXPECT_EQ(sori_load(audio, "coin.wav", nullptr, &error), 0U);
  EXPECT_EQ(message(), "coin.wav: cannot read at byte 0: the game's read callback failed");
}

TEST_F(CApi, WhatCCannotCheckIsRefusedByName) {
  const sori_sound sound = steady();
  const sori_voice voice = play(sound);
  EXPECT_EQ(play(voice), 0U);
  EXPECT_EQ(play(sound, [](auto& options) { options.send_count = 2; }), 0U);
  sori_set_position(audio, sound, 1, 2, 3);
  sori_stop(audio, 7, 0, SORI_NOW);
  sori_stop_music(audio, 9, 0, SORI_NOW, nullptr);
  EXPECT_THAT(take_log(),
              ElementsAre("sori_play: it takes a sound, and was given a voice",
                          "sori_play: `sends` is null, but its count is 2",
                          "sori_set_position: it takes a voice or an emitter or a listener, and was given a sound",
                          HasSubstr("7, which is no handle"), "sori_stop_music: `on` is 9, and must be from 0 to 4"));
  EXPECT_THAT(level(), About(0.5));

  sori_config config = sori_config_defaults();
  config.output = SORI_OUTPUT_NONE;
  config.files.close = [](void*, void*) {};
  EXPECT_EQ(sori_create(&config, &error), nullptr);
  EXPECT_EQ(message(), "sori_create: `files` needs both `open` and `read`");
}

}  // namespace
}  // namespace sori::test
