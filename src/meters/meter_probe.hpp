#pragma once

#include <optional>
#include <vector>

#include "meters/probe.hpp"
#include "meters/spectrum.hpp"
#include "sori/meter.hpp"

namespace sori {

/// Keeps a bus's peaks and its last fraction of a second, for a Meter. Any thread.
class MeterProbe final : public Probe {
 public:
  explicit MeterProbe(const ProbeSetup& setup);

  Levels levels();
  std::vector<float> spectrum(int bins);
  std::vector<float> bands(int count, double low_hz, double high_hz);
  std::vector<float> waveform(int frames, int channel);

 private:
  void hear(const BlockRing::Piece& piece) override;
  void start_over(int channels);
  std::span<const float> last(std::size_t frames) const { return std::span(recent_).last(frames * channels_); }

  const int rate_;
  const std::size_t rms_frames_;
  const std::size_t kept_frames_;
  int channels_ = 0;
  /// At least kept_frames_, interleaved.
  std::vector<float> recent_;
  std::array<float, kMaxChannels> peaks_{};
  bool peaks_were_read_ = false;
  std::optional<PowerSpectrum> for_bins_;
  std::optional<PowerSpectrum> for_bands_;
};

}  // namespace sori
