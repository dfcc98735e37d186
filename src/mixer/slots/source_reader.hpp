#pragma once

#include <hwy/cache_control.h>

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

#include "dsp/sinc_ladder.hpp"
#include "mixer/events.hpp"
#include "mixer/voices/playback.hpp"

namespace sori {

/// The stretch of a decoded clip that a playhead was last in, which saves looking it up for each block.
struct Window {
  /// The first sample at place `begin`.
  const std::byte* samples = nullptr;
  Frame begin = 0;
  Frame end = 0;

  bool holds(Frame place, int count) const { return place >= begin && place + count <= end; }

  /// The samples at `place`. Too many voices run side by side for the processor to see that each reads straight on, and
  /// memory serves long bursts best. So each time that a voice crosses into another burst, it asks for the one after.
  const std::byte* read(Frame place, int count, std::size_t frame_bytes) const {
    constexpr std::size_t kBurst = 1024;
    const std::byte* const from = samples + (place - begin) * frame_bytes;
    const std::size_t available = (end - place) * frame_bytes;
    std::size_t at = 2 * kBurst - reinterpret_cast<std::uintptr_t>(from) % kBurst;
    for (; at <= count * frame_bytes + kBurst && at + kBurst <= available; at += kBurst) {
      for (std::size_t line = 0; line < kBurst; line += 64) hwy::Prefetch(from + at + line);
    }
    return from;
  }
};

/// Turns a clip into rows at the engine's rate. The resampler reads a mono clip in place where it can. Otherwise just
/// the span that is needed is copied into a small scratch. Loop seams, stream pages and the clip's ends are resolved in
/// that copy, so the resampler has no edge cases.
class SourceReader {
 public:
  explicit SourceReader(const Feedback& feedback);

  const SincTable& table_for(const Playback& voice, std::uint64_t step) const {
    return ladder_.choose(speed_of(step), voice.rate());
  }

  /// Fills a row per channel with a whole block.
  void read_block(const Playback& voice, const Playhead& head, const Sweep& sweep, const SincTable& table,
                  Window& window, Row* rows);
  /// Fills the frames [first, first + frames) of a row per channel, and zeroes the others.
  void read_part(const Playback& voice, const Playhead& head, const Sweep& sweep, const SincTable& table, int first,
                 int frames, Row* rows);

  /// Whether the voice's feed has `count` frames from the playhead on.
  static bool is_supplied(const Playback& voice, const Playhead& head, Frame count);

 private:
  template <class Sample>
  void gather(const Playback& voice, const LoopPath& path, Frame place, int count, Window& window, Sample* out,
              int stride);
  template <class Sample>
  void resample_block(const Playback& voice, const Playhead& head, const Sweep& sweep, const SincTable& table,
                      Window& window, Row* rows);
  template <class Sample>
  void resample_part(const Playback& voice, const Playhead& head, Sweep sweep, const SincTable& table, int first,
                     int frames, Row* rows);
  template <class Sample>
  Sample* scratch() {
    return std::get<std::vector<Sample>>(scratches_).data();
  }

  const Feedback& feedback_;
  const SincLadder& ladder_;
  int stride_;
  std::tuple<std::vector<float>, std::vector<std::int16_t>> scratches_;
};

}  // namespace sori
