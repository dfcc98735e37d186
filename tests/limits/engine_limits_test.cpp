// Goes up to each of an engine's limits, and one past it.
#include <cmath>
#include <functional>

#include "limit_rig.hpp"
#include "sori/builtin_effects.hpp"
#include "sori/devices.hpp"
#include "sori/tempo_map.hpp"

namespace sori::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class EngineLimit : public testing::Test {
 protected:
  /// The first `most` calls must work. Returns the refusal of the next.
  template <class Add>
  std::string past(int most, Add add) {
    for (int i = 0; i < most; ++i) {
      if (const auto added = add(i); !added) return fmt::format("number {} was refused already", i + 1);
    }
    return refusal(add(most));
  }
  Bus new_bus(int number) { return engine.add_bus(std::to_string(number)).value(); }

  Rig rig;
  Engine& engine = rig.engine;
  Bus sfx = engine.bus("sfx");
  Sound sound = rig.load(constant(0.1F, 0.01));
};

struct ManyParameters final : Effect {
  explicit ManyParameters(int count) : names(count) {
    for (int i = 0; i < count; ++i) list.push_back({names[i] = std::to_string(i)});
  }
  std::span<const Parameter> parameters() const override { return list; }
  void prepare(int, int) override {}
  void process(const EffectBlock&) override {}

  std::vector<std::string> names;
  std::vector<Parameter> list;
};

TEST(MemoryCap, StopsAnAllocationPastIt) {
#if defined(SORI_MEMORY_CAP) && !defined(SORI_EMULATED)
  const MemoryCap cap(16);
  EXPECT_NO_THROW(std::string(8 << 20, 'x'));
  EXPECT_THROW(std::string(32 << 20, 'x'), std::bad_alloc);
#else
  GTEST_SKIP();
#endif
}

TEST_F(EngineLimit, Parameters) {
  if (!tries_large_limits()) GTEST_SKIP();
  const MemoryCap cap(512);
  for (int i = 0; i <= 1 << 20; ++i) {
    engine.set_parameter(std::to_string(i), 1);
    if (i % 4096 == 0) rig.run(3ms);
  }
  EXPECT_EQ(engine.parameter(std::to_string((1 << 20) - 1)), 1);
  EXPECT_EQ(engine.parameter(std::to_string(1 << 20)), 0);
  EXPECT_THAT(rig.log(), ElementsAre(HasSubstr("at most 1048576 parameters")));
}

TEST_F(EngineLimit, DepthOfBuses) {
  const MemoryCap cap(16);
  Bus last;
  const auto add = [&](int i) { return engine.add_bus(std::to_string(i), last).map([&](Bus bus) { last = bus; }); };
  EXPECT_THAT(past(32, add), HasSubstr("at most 32 deep"));
}

TEST_F(EngineLimit, BusesWithEffectsMetersOrSends) {
  const MemoryCap cap(256);
  // The master is one of them.
  EXPECT_THAT(past(1023, [&](int i) { return engine.set_send(engine.tag(std::to_string(i)), new_bus(i), 1); }),
              HasSubstr("at most 1024 buses"));
}

TEST_F(EngineLimit, SendsFromOnePlace) {
  const MemoryCap cap(16);
  EXPECT_THAT(past(8, [&](int i) { return engine.set_send(sfx, new_bus(i), 1); }), HasSubstr("at most 8 sends"));
}

TEST_F(EngineLimit, EffectsOnABusAndTheirParameters) {
  const MemoryCap cap(16);
  EXPECT_THAT(refusal(engine.add_effect(sfx, std::make_unique<ManyParameters>(129))), HasSubstr("the most is 128"));
  EXPECT_THAT(past(64, [&](int) { return engine.add_effect(sfx, std::make_unique<ManyParameters>(128)); }),
              HasSubstr("has 64 effects, which is the most"));
}

TEST_F(EngineLimit, ZonesAndDucks) {
  const MemoryCap cap(16);
  EXPECT_THAT(past(256, [&](int) { return engine.add_zone({.send = {sfx}, .radius = 1}); }), HasSubstr("at most 256"));
  EXPECT_THAT(past(256, [&](int i) { return engine.set_duck(sfx, {new_bus(i)}); }), HasSubstr("at most 256"));
}

TEST_F(EngineLimit, TagsOfOneSound) {
  const MemoryCap cap(16);
  for (int i = 0; i <= 256; ++i) engine.add_to_tag(engine.tag(std::to_string(i)), sound);
  EXPECT_THAT(rig.log(), ElementsAre(HasSubstr("tag \"256\": a sound can be in at most 256 tags")));
  EXPECT_TRUE(engine.sounds(engine.tag("256")).empty());
  engine.clear(engine.tag("0"));
  engine.add_to_tag(engine.tag("256"), sound);
  EXPECT_THAT(engine.sounds(engine.tag("256")), ElementsAre(sound));
}

TEST_F(EngineLimit, SoundsTagsBusesAndEmitters) {
  if (!tries_large_limits()) GTEST_SKIP();
  const MemoryCap cap(1024);
  int count = 0;
  while (engine.add_emitter()) {
    if (++count % 4096 == 0) rig.run_frames(128);
  }
  // There are four buses, eight listeners and a sound besides.
  EXPECT_EQ(count, (1 << 20) - 13);
  EXPECT_THAT(rig.log(), ElementsAre(HasSubstr("at most 1048576")));
  EXPECT_THAT(refusal(engine.add_bus("more")), HasSubstr("at most 1048576"));
  EXPECT_THAT(refusal(engine.load_pcm(constant(0, 0.01), {})), HasSubstr("at most 1048576"));
}

TEST_F(EngineLimit, SendsAndTaggingsInAll) {
  if (!tries_large_limits()) GTEST_SKIP();
  const MemoryCap cap(1536);
  std::vector<Tag> tags(256);
  for (int i = 0; i < 256; ++i) tags[i] = engine.tag(std::to_string(i));
  for (int i = 0; i < (1 << 22) / 256; ++i) {
    const Sound member = rig.load({0});
    for (const Tag tag : tags) engine.add_to_tag(tag, member);
    rig.run_frames(128);
  }
  engine.add_to_tag(tags[0], sound);
  EXPECT_THAT(rig.log(), ElementsAre(HasSubstr("at most 4194304")));

  std::vector<Bus> buses(8);
  for (int i = 0; i < 8; ++i) buses[i] = new_bus(i);
  Emitter from;
  const auto add = [&](int i) {
    if (i % 8 == 0) from = engine.add_emitter();
    if (i % 4096 == 0) rig.run_frames(128);
    return engine.set_send(from, buses[i % 8], 1);
  };
  EXPECT_THAT(past(1 << 22, add), HasSubstr("4194304 in all"));
}

TEST_F(EngineLimit, Values) {
  const MemoryCap cap(16);
  const auto play = [&](const PlayOptions& options) { engine.play(sound, options); };
  const auto set = [](const auto&... unused) { (static_cast<void>(unused), ...); };
  const std::tuple<const char*, float, std::function<void(float)>> limits[] = {
      {"volume", 1e6F, [&](float value) { play({.volume = value}); }},
      {"pitch", 1024, [&](float value) { play({.pitch = value}); }},
      {"pitch", 1024, [&](float value) { play({.pitch = 1 / value}); }},
      {"fade", 3600, [&](float value) { play({.fade = Seconds(value)}); }},
      {"position", 1e7F, [&](float value) { play({.from = Seconds(-value)}); }},
      {"priority", 1e9F, [&](float value) { play({.priority = static_cast<int>(value)}); }},
      {"loop_count", 2e9F, [&](float value) { play({.loop_count = static_cast<int>(value)}); }},
      {"coordinate", 1e12F, [&](float value) { play({.position = Vec3{value}}); }},
      {"frequency", 1e6F, [&](float value) { play({.low_pass = value}); }},
      {"level", 1000, [&](float value) { set(engine.set_send(sound, sfx, value)); }},
      {"parameter", 1e12F, [&](float value) { engine.set_parameter("rpm", value); }},
      {"count", 8, [&](float value) { engine.set_listener_count(static_cast<int>(std::ceil(value))); }},
  };
  for (const auto& [name, most, call] : limits) {
    const std::size_t before = rig.log().size();
    call(most);
    EXPECT_EQ(rig.log().size(), before) << name;
    call(std::nextafter(most, HUGE_VALF));
    ASSERT_EQ(rig.log().size(), before + 1) << name;
    EXPECT_THAT(rig.log().back(), HasSubstr(fmt::format("{} must be from", name)));
    EXPECT_LE(peak(rig.run(10ms)), 1) << name;
  }
}

TEST_F(EngineLimit, TempoQueuesAndDevices) {
  const MemoryCap cap(16);
  EXPECT_THAT(refusal(TempoMap::make({.bpm = 10'000.1})), HasSubstr("between 1 and 10000"));
  EXPECT_THAT(refusal(TempoMap::make({.changes = {{1e9 + 1, 60}}})), HasSubstr("between 0 and 1000000000"));
  EXPECT_THAT(refusal(PcmQueue::make({}, 600.1s)), HasSubstr("from 0.05 to 600"));
  EXPECT_THAT(refusal(PcmQueue::make({768'000, 8}, 44s)), HasSubstr("from 0.05 to 43"));
  EXPECT_THAT(refusal(engine.load_pcm(Samples(9), {768'001, 1})), HasSubstr("1000 to 768000"));
  EXPECT_THAT(refusal(engine.load_pcm(Samples(9), {999, 1})), HasSubstr("1000 to 768000"));
  EXPECT_THAT(refusal(engine.load_pcm(Samples(9), {kRate, 9})), HasSubstr("1 to 8"));
  EXPECT_THAT(refusal(engine.devices().set_latency(0.501s)), HasSubstr("between 0.001 and 0.5"));
  EXPECT_THAT(refusal(Calibration().set_offset("a", 1.001s)), HasSubstr("within 1000 ms"));
  EXPECT_THAT(refusal(Calibration::from_text(std::string((1 << 20) + 1, '\n'))), HasSubstr("longer than 1048576"));
}

TEST_F(EngineLimit, ClipFramesForOneOutputFrame) {
  const Sound clip = rig.load(constant(0.1F, 4));
  const MemoryCap cap(16);
  const Voice at_limit = engine.play(clip, {.pitch = 128});
  const Voice past_it = engine.play(clip, {.pitch = 129});
  rig.run_frames(750);
  EXPECT_DOUBLE_EQ(engine.position(at_limit).count(), 2);
  EXPECT_DOUBLE_EQ(engine.position(past_it).count(), 2);
}

TEST_F(EngineLimit, BusesThatAVoiceOfEightChannelsFeeds) {
  const MemoryCap cap(64);
  Rig surround({.channels = 8, .max_heard = 4, .max_voices = 4});
  PlayOptions options;
  std::vector<Meter> meters;
  for (int i = 0; i < 6; ++i) {
    const Bus bus = surround.engine.add_bus(std::to_string(i)).value();
    options.sends.push_back({bus, 0.1F});
    meters.push_back(surround.engine.meter(bus));
  }
  surround.engine.play(surround.load(constant(0.1F, 1), {kRate, 8}), options);
  surround.run(20ms);
  EXPECT_EQ(std::ranges::count_if(meters, [](Meter& meter) { return meter.levels().peak > 0; }), 5);
}

TEST_F(EngineLimit, FramesOfAMeter) {
  const MemoryCap cap(16);
  Meter meter = engine.meter(sfx);
  EXPECT_EQ(meter.waveform(16'385).size(), 16'384U);
  EXPECT_EQ(meter.spectrum(8193).size(), 8192U);
  EXPECT_TRUE(meter.bands(16'385).empty());
}

TEST_F(EngineLimit, PushesOfMusic) {
  const MemoryCap cap(16);
  std::vector<Sound> tracks;
  for (int pushes = 0; pushes <= 17; ++pushes) {
    ASSERT_TRUE(engine.push_music(tracks.emplace_back(rig.load(constant(0.1F, 0.01))), {.fade = 0s}));
    rig.run(20ms);
  }
  std::vector<Sound> remembered;
  for (const MusicVoice& piece : engine.music()) {
    if (piece.role == MusicVoice::Role::kPushed) remembered.push_back(piece.sound);
  }
  EXPECT_EQ(remembered, std::vector(tracks.begin() + 1, tracks.end() - 1));
}

TEST_F(EngineLimit, TheLastFrameNeverComes) {
  constexpr Frame kLast = std::numeric_limits<Frame>::max();
  engine.set_parameter("rpm", 1, 1s, kLast);
  const Voice voice = engine.play(sound, {.pitch = 1024, .at = kLast});
  EXPECT_THAT(rig.run(10ms), IsSilent());
  EXPECT_EQ(engine.state(voice), VoiceState::kPending);
  EXPECT_LT(engine.heard_position(voice), -24h);
}

TEST(Ears, ThatHaveBeenReplacedAreFreed) {
  Rig rig({.rate = 192'000});
  const MemoryCap cap(4);
  for (int i = 0; i < 100; ++i) {
    ASSERT_TRUE(rig.engine.load_hrtf(""));
    rig.run_frames(128);
  }
}

TEST(ConfigLimit, AValuePastItIsLoggedAndReplaced) {
  const MemoryCap cap(128);
  const Rig rig({.rate = 192'001,
                 .channels = 9,
                 .max_heard = (1 << 20) + 1,
                 .max_voices = (1 << 20) + 1,
                 .max_queued = (1 << 24) + 1,
                 .max_scheduled = (1 << 24) + 1,
                 .latency = 0.501s});
  EXPECT_THAT(rig.log(), ElementsAre(HasSubstr("rate must"), HasSubstr("channels must"), HasSubstr("max_voices must"),
                                     HasSubstr("max_heard must"), HasSubstr("max_queued must"),
                                     HasSubstr("max_scheduled must"), HasSubstr("latency must")));
  EXPECT_EQ(rig.engine.rate(), 48'000);
}

}  // namespace
}  // namespace sori::test
