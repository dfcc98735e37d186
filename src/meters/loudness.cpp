#include "codec/checked_decoder.hpp"
#include "meters/loudness_probe.hpp"

namespace sori {

LoudnessProbe::LoudnessProbe(const ProbeSetup& setup)
    : Probe(setup, Reach::kHeard, Seconds(3)),
      rate_(setup.rate),
      meter_(setup.rate, setup.channels, 0, R128::Past::kBounded) {}

void LoudnessProbe::hear(const BlockRing::Piece& piece) {
  if (piece.channels != meter_.channels()) meter_.set_channels(piece.channels);
  meter_.add(piece.samples);
}

Loudness LoudnessProbe::read() {
  const auto lock = catch_up();
  return meter_.read();
}

void LoudnessProbe::reset() {
  const auto lock = catch_up();
  meter_ = R128(rate_, meter_.channels(), 0, R128::Past::kBounded);
}

Loudness LoudnessMeter::read() { return probe_ ? probe_->read() : Loudness{}; }

void LoudnessMeter::reset() {
  if (probe_) probe_->reset();
}

Result<LoudnessAnalyzer> LoudnessAnalyzer::make(const AudioInfo& audio) {
  if (auto shape = codec::check_shape(audio.rate, audio.channels); !shape) return fail(shape.error());
  return LoudnessAnalyzer(
      {new R128(audio.rate, audio.channels, audio.speakers, R128::Past::kExact), [](R128* meter) { delete meter; }});
}

void LoudnessAnalyzer::add(std::span<const float> samples) { meter_->add(samples); }

Loudness LoudnessAnalyzer::read() const { return meter_->read(); }

}  // namespace sori
