#pragma once

#include <list>
#include <memory>
#include <unordered_map>

#include "bank/timeline/table.hpp"
#include "engine/recording/keys.hpp"
#include "engine/recording/replay_script.hpp"
#include "mixer/tape.hpp"
#include "sori/engine.hpp"
#include "sori/timeline.hpp"

namespace sori {

/// One playing of a recording: gives an offline engine's mixer each command in the block that first took it.
class Replay final : public Tape {
 public:
  /// The recording's rate, channels and voice limits replace those of `config`.
  static Result<std::unique_ptr<Replay>> open(const TimelineTable& table, Config config);

  Replay(const RecordedEngine& recorded, const Config& config);

  Result<> render(const Timeline::Sink& sink, int block);

  Engine& engine() { return engine_; }
  Seconds length() const { return Seconds(static_cast<double>(length_) / engine_.rate()); }
  Seconds position() const { return Seconds(static_cast<double>(engine_.frame()) / engine_.rate()); }
  bool finished() const { return engine_.frame() >= length_; }

 private:
  bool is_live() const override { return live_; }
  void begin_block(Frame start) override;
  bool supplied(const Playback& voice, bool is_supplied) override;
  Gap gap(const Playback& voice, Gap missing) override;
  float tempo(Frame start, float bpm) override;

  Result<> add_effect(const ReplayScript::NewEffect& wanted);
  void open_feeds(Command& command);
  void free_what_has_ended();

  // The engine comes first, because clips and feeds must go before its store does.
  Engine engine_;
  EngineCore& core_;
  bool live_;
  Frame length_ = 0;
  BlockTempo tempo_;
  ReplayScript script_;
  std::int64_t checks_ = 0;
  std::unordered_map<std::uint32_t, std::shared_ptr<Feed>> feeds_;
  std::list<Chain::Link> links_;
  /// The bytes that each link takes, by its id, and their sum.
  std::unordered_map<std::uint32_t, std::size_t> footprints_;
  std::size_t footprint_ = 0;
  std::string path_;
  /// An error once an effect could not be added.
  Result<> outcome_;
};

}  // namespace sori
