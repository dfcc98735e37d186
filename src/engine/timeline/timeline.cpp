#include "sori/timeline.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/recording/replay.hpp"
#include "engine/timeline/run.hpp"

namespace sori {
namespace {

// The mix is handed on in pieces of about this many frames, however small the pulls are.
constexpr Frame kSinkFrames = 16'384;
constexpr int kLargestPull = 1 << 20;

}  // namespace

Result<Timeline> Timeline::open(std::string_view path, Config config, ReportCallback on_report) {
  if (!config.files) config.files = native_file_system();
  auto table = read_timeline_table(path, *config.files, config.seed);
  if (!table) return fail(table.error());
  if ((*table)->is_recording) {
    return Replay::open(**table, config).map([](auto replay) { return Timeline(nullptr, std::move(replay)); });
  }
  Problems problems;
  auto run = std::make_unique<TimelineRun>(std::move(*table), config, std::move(on_report), problems);
  if (const auto checked = problems.result(); !checked) return fail(checked.error());
  return Timeline(std::move(run), nullptr);
}

Timeline::Timeline(std::unique_ptr<TimelineRun> run, std::unique_ptr<Replay> replay)
    : run_(std::move(run)), replay_(std::move(replay)) {}
Timeline::Timeline(Timeline&&) noexcept = default;
Timeline& Timeline::operator=(Timeline&&) noexcept = default;
Timeline::~Timeline() = default;

Result<> Timeline::render(const Sink& sink, int block) {
  if (replay_) return replay_->render(sink, block);
  if (!run_->is_offline()) return fail(run_->table().path + ": rendering needs an engine with offline output");
  const Frame channels = engine().channels();
  std::vector<float> held;
  Frame handed_on = run_->frame();
  while (true) {
    if (auto updated = run_->update(); !updated) return updated;
    const Frame now = run_->frame();
    // The end shows only after it has been rendered, so the newest frames are held back until they are known to count.
    const Frame certain = run_->certain();
    if (certain - handed_on >= kSinkFrames || (certain > handed_on && certain == run_->end())) {
      const Frame samples = (certain - handed_on) * channels;
      if (auto taken = sink(std::span(held).first(samples)); !taken) return taken;
      held.erase(held.begin(), held.begin() + samples);
      handed_on = certain;
    }
    if (run_->finished()) return {};
    // Past the end, the engine runs on only to answer reports.
    if (handed_on == run_->end()) held.clear();

    // A pull stops where the next cue is handed over. Were that to vary with the block, so could the voice that is
    // refused or stolen.
    const Frame pull = std::clamp(block, 1, kLargestPull);
    const Frame frames = std::min(pull, run_->next_update().value_or(now + pull) - now);
    held.resize(held.size() + frames * channels);
    engine().render(std::span(held).last(frames * channels));
  }
}

Result<> Timeline::update() { return replay_ ? Result<>() : run_->update(); }
bool Timeline::finished() const { return replay_ ? replay_->finished() : run_->finished(); }
Seconds Timeline::expected_length() const { return replay_ ? replay_->length() : run_->expected_length(); }
Engine& Timeline::engine() { return replay_ ? replay_->engine() : run_->engine(); }

Seconds Timeline::position() const {
  if (replay_) return replay_->position();
  const Frame frame = std::clamp<Frame>(run_->frame(), 0, run_->end().value_or(std::max<Frame>(run_->frame(), 0)));
  return Seconds(static_cast<double>(frame) / run_->engine().rate());
}

std::optional<Seconds> Timeline::length() const {
  if (replay_) return replay_->length();
  if (!run_->table().length) return {};
  return Seconds(*run_->table().length);
}

}  // namespace sori
