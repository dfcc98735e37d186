#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "sori/config.hpp"
#include "sori/export.h"
#include "sori/fate.hpp"
#include "sori/result.hpp"
#include "sori/units.hpp"
#include "sori/voice.hpp"

namespace sori {

class Engine;
class Replay;
class TimelineRun;

/// The answer to a timeline's `report` cue.
struct VoiceReport {
  /// The cue's time.
  Seconds at{0};
  std::string name;
  VoiceState state = VoiceState::kStopped;
  /// In seconds of the clip.
  Seconds position{0};
  Fate fate = Fate::kUnknown;
};

/// A file of timed calls, and the engine that they act on. One thread uses it at a time.
class SORI_API Timeline {
 public:
  /// Receives the reports in the order of their cues, inside update() or render().
  using ReportCallback = std::function<void(const VoiceReport&)>;
  /// Receives the mix as interleaved frames. An error ends the render.
  using Sink = std::function<Result<>(std::span<const float>)>;

  /// Reads the file and its banks, makes an engine, and loads every sound that is played. The file's seed and voice
  /// limits replace those of `config`. A timeline with any problem is refused whole, with a line for each problem.
  /// A recording needs offline output, and replaces the rate and the channels too.
  static Result<Timeline> open(std::string_view path, Config config = {}, ReportCallback on_report = {});

  Timeline(Timeline&&) noexcept;
  Timeline& operator=(Timeline&&) noexcept;
  ~Timeline();

  /// With offline output: renders all of it, pulling at most `block` frames at a time. Any block gives the same bits.
  Result<> render(const Sink& sink, int block = 1024);

  /// With any other output: hands the engine the cues that are due soon. The first call starts the timeline; call it
  /// again at least every 100 ms until finished(). It fails if the timeline has no length and a sound never ends.
  Result<> update();
  bool finished() const;

  Seconds position() const;
  /// The file's "length", if it gives one.
  std::optional<Seconds> length() const;
  /// The length, or else a guess from the cues and their clips, for a progress bar.
  Seconds expected_length() const;

  Engine& engine();

 private:
  Timeline(std::unique_ptr<TimelineRun> run, std::unique_ptr<Replay> replay);

  /// One of these is null.
  std::unique_ptr<TimelineRun> run_;
  std::unique_ptr<Replay> replay_;
};

}  // namespace sori
