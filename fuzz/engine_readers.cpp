// Loads arbitrary bytes as a bank, a pack or a timeline, and plays whatever loads.
#include <algorithm>
#include <array>
#include <cmath>

#include "bank/reader.hpp"
#include "pack/pack_files.hpp"
#include "readers.hpp"
#include "sori/bank.hpp"
#include "sori/calibration.hpp"
#include "sori/engine.hpp"
#include "sori/inspector.hpp"
#include "sori/timeline.hpp"

namespace sori::fuzz {
namespace {

using namespace std::string_view_literals;

// The file "input", and a tenth of a second of audio under every name that ends in ".wav". No name reaches the disk.
class InputFiles final : public FileSystem {
 public:
  explicit InputFiles(std::string_view input) : input_(input) {}

  Result<std::unique_ptr<Reader>> open(std::string_view path) override {
    // 800 frames of 8-bit mono at 8 kHz.
    static const std::string wav =
        std::string("RIFF\x44\3\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\x08\0data\x20\3\0\0"sv) +
        std::string(400, '\xA0') + std::string(400, '\x60');
    if (path != "input" && !path.ends_with(".wav")) return fail("there is no such file");
    return memory_reader(std::as_bytes(std::span(path == "input" ? input_ : std::string_view(wav))));
  }

 private:
  std::string_view input_;
};

Config small_config(std::string_view input) {
  return {
      .output = Output::kOffline,
      .rate = 8000,
      .max_heard = 4,
      .max_voices = 64,
      .max_queued = 256,
      .max_scheduled = 256,
      .files = std::make_shared<InputFiles>(input),
      // What is not finite is silenced, so only the log tells of it. A message that quotes the input starts otherwise.
      .log = [](LogLevel, std::string_view message) { require(!message.starts_with("the mix was not finite")); }};
}

void require_within_ceiling(std::span<const float> mix) {
  require(std::ranges::all_of(mix, [](float sample) { return std::abs(sample) <= 1; }));
}

void use_everything(Engine& engine, const Bank& bank) {
  const auto mix = [&] {
    std::array<float, 512> out{};
    engine.render(out);
    require_within_ceiling(out);
  };
  const Inspector inspector(engine);
  for (const Sound sound : bank.sounds) engine.play(sound);
  mix();
  for (const ParameterStatus& one : inspector.parameters()) engine.set_parameter(one.name, one.high, Seconds(0.05));
  for (const SwitchStatus& one : inspector.switches()) engine.set_switch(one.name, one.cases.back());
  for (const SnapshotStatus& one : inspector.snapshots()) require(engine.start_snapshot(one.name).has_value());
  for (const SceneStatus& one : inspector.scenes()) static_cast<void>(engine.enter_scene(one.name));
  for (const std::string& name : inspector.playlists()) static_cast<void>(engine.push_music(name, {next_beat}));
  for (const Sound sound : bank.sounds) engine.play(sound, {.position = Vec3{1, 0, -2}});
  for (int i = 0; i < 3; ++i) mix();
  unload_bank(engine, bank);
  mix();
}

}  // namespace

Result<> read_bank(std::string_view input) {
  const Config config = small_config(input);
  PackFiles files(config.files);
  // Making an engine takes many times as long as reading, and most inputs never need one.
  Result<> outcome = read_bank_table("input", files).and_then([&](const auto&) {
    Engine engine(config);
    return load_bank(engine, "input", {.read_audio = input.size() % 2 == 0}).map([&](const Bank& loaded) {
      use_everything(engine, loaded);
    });
  });
  require(outcome || outcome.error().message.starts_with("input"));
  return outcome;
}

Result<> read_timeline(std::string_view input) {
  Result<Timeline> timeline = Timeline::open(
      "input", small_config(input), [](const VoiceReport& report) { require(std::isfinite(report.position.count())); });
  require(timeline || !timeline.error().message.empty());
  if (!timeline) return fail(timeline.error());
  require(std::isfinite(timeline->expected_length().count()));
  bool heard = false;
  const Result<> rendered = timeline->render([&](std::span<const float> mix) -> Result<> {
    require_within_ceiling(mix);
    heard = true;
    return fail("that is enough");
  });
  // A replay leaves the mixer's reports unread until the engine is asked something.
  timeline->engine().stats();
  return heard ? Result<>() : rendered;
}

Result<> read_calibration(std::string_view input) {
  return Calibration::from_text(input).map(
      [](const Calibration& read) { require(Calibration::from_text(read.to_text()).value() == read); });
}

}  // namespace sori::fuzz
