#include <algorithm>

#include "sori/bank.hpp"
#include "sori/timeline.hpp"
#include "support/rig.hpp"

namespace sori::test {
namespace {

struct JsonSample {
  std::string page;
  int line;
  std::string text;

  bool has(const char* part) const { return text.find(part) != std::string::npos; }
  bool is_timeline() const { return text.starts_with('{') && has("\"cues\":"); }
  bool is_bank() const {
    return text.starts_with('{') && !is_timeline() &&
           (has("\"sounds\": {") || has("\"buses\": {") || has("\"sfxList\":"));
  }
};

const std::vector<JsonSample> kSamples{
#include "json.inc"
};

// Has the sample, the first bank of bank.md as "sounds.json", and one clip under every other name.
class SampleFiles final : public FileSystem {
 public:
  explicit SampleFiles(const JsonSample& sample) : sample_(sample) {}

  Result<std::unique_ptr<Reader>> open(std::string_view path) override {
    if (path.find("!/") != std::string_view::npos) return fail("it is not a pack");
    if (!path.ends_with(".json")) return native_file_system()->open(SORI_SOURCE_DIR "/tests/data/ext24.wav");
    const JsonSample& file =
        path == "sounds.json" ? *std::ranges::find(kSamples, "bank.md", &JsonSample::page) : sample_;
    return memory_reader(std::as_bytes(std::span(file.text)));
  }

 private:
  const JsonSample& sample_;
};

void expect_bank_loads(const JsonSample& sample) {
  Rig rig({.files = std::make_shared<SampleFiles>(sample)});
  const auto bank = load_bank(rig.engine, "sample.json", {.read_audio = true});
  EXPECT_TRUE(bank) << sample.page << ':' << sample.line << ": " << bank.error().message;
}

TEST(Manual, BanksLoad) {
  int banks = 0;
  for (const JsonSample& sample : kSamples) {
    if (!sample.is_bank()) continue;
    expect_bank_loads(sample);
    ++banks;
  }
  EXPECT_GE(banks, 4);
}

TEST(Manual, SoundsOfTheDesignersGuideLoad) {
  int fragments = 0;
  for (JsonSample sample : kSamples) {
    if (sample.page != "bank.md" || !sample.text.starts_with('"')) continue;
    sample.text = R"({"buses": {"cave": {}}, "sounds": {)" + sample.text + "}}";
    expect_bank_loads(sample);
    ++fragments;
  }
  EXPECT_GE(fragments, 4);
}

TEST(Manual, TimelinesRenderSound) {
  int timelines = 0;
  for (const JsonSample& sample : kSamples) {
    if (!sample.is_timeline()) continue;
    SCOPED_TRACE(sample.page + ':' + std::to_string(sample.line));
    auto timeline =
        Timeline::open("sample.json", {.output = Output::kOffline, .files = std::make_shared<SampleFiles>(sample)});
    ASSERT_TRUE(timeline) << timeline.error().message;
    double loudest = 0;
    const Result<> rendered = timeline->render([&](std::span<const float> frames) {
      loudest = std::max(loudest, peak(frames));
      return Result<>();
    });
    EXPECT_TRUE(rendered) << rendered.error().message;
    EXPECT_GT(loudest, 0.001);
    ++timelines;
  }
  EXPECT_GE(timelines, 2);
}

}  // namespace
}  // namespace sori::test
