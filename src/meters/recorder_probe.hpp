#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "meters/probe.hpp"
#include "sori/encoder.hpp"
#include "sori/tap.hpp"

namespace sori {

/// Writes a bus to a file, for an AudioRecorder. The file keeps the engine's time and the channels that it began with.
class RecorderProbe final : public Probe {
 public:
  RecorderProbe(const ProbeSetup& setup, std::unique_ptr<Encoder> encoder);

  /// Any thread.
  Result<RecordedAudio> stop();

 private:
  void hear(const BlockRing::Piece& piece) override;
  void finish() override;
  void fill_gap(Frame until);
  void append_converted(const BlockRing::Piece& piece);
  void write_if_full();
  void settle(const Result<>& step);

  const int channels_;
  std::unique_ptr<Encoder> encoder_;
  std::vector<float> waiting_;
  /// The frame after the last one taken in.
  std::optional<Frame> end_;
  Result<RecordedAudio> result_;
};

}  // namespace sori
