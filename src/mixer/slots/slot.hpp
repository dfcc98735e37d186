#pragma once

#include <array>
#include <cstdint>

#include "dsp/mix.hpp"
#include "mixer/slots/router.hpp"
#include "mixer/slots/source_reader.hpp"
#include "mixer/slots/tone_filter.hpp"
#include "mixer/voices/playback.hpp"
#include "spatial/attenuation.hpp"

namespace sori {

/// What a voice needs only while it is mixed.
struct alignas(64) Slot {
  /// A playhead that a seek has left behind, fading out.
  struct Tail {
    Playhead head;
    Ramp fade{0};
  };

  /// A wire's gains are what the voice's settings ask for, at the frame that the voice is at. When they jump, the
  /// difference goes into the offsets, which run down to zero by `blend_end`. That is what keeps every sudden change
  /// from clicking, a change of bus, layout or HRTF included, while a voice that has not sounded gets it at once.
  struct Blended : Wire {
    ChannelGains offsets;
  };

  explicit Slot(int rate)
      : tones{ToneFilter(ToneFilter::Kind::kLowPass, rate), ToneFilter(ToneFilter::Kind::kHighPass, rate)} {}

  Playback* voice = nullptr;
  const SincTable* table = nullptr;
  Window window;
  Frame blend_end = 0;
  std::uint8_t channels = 0;
  std::uint8_t wire_count = 0;
  /// Nothing is moving, there is one playhead, and no filter.
  bool steady = false;
  /// Apart from the blend, no gain is moving.
  bool settled = false;
  bool one_head = false;
  bool heard = false;
  /// Of its clip, if it is cruising and can be mixed from there with no resampler or filter. Otherwise 0 bytes.
  std::uint8_t frame_bytes = 0;
  RowView::Form form = RowView::Form::kFloat;
  /// A bit for each tone that is in, and whether any is on its way to another frequency.
  std::uint8_t filters = 0;
  bool retuning = false;
  /// The playheads' step grows by this much on each frame, if a steady pitch is all that it follows besides Doppler.
  std::int64_t glide = 0;
  /// It has one playhead and a steady pitch, and its wires keep their proportions. So has a steady slot, and any that
  /// only moves or fades.
  bool cruising = false;
  /// The game moves it, or a listener, in every frame.
  bool paced = false;
  /// What the router's level was for the wires' gains, and the frame on which the first of its ramps ends.
  float level = 0;
  Frame corner = kNever;
  std::array<Blended, kMaxWires> wires;

  /// Until this frame, a blend may not be drawn out to suit a move.
  Frame hurried_until = 0;

  Hearing hearing;
  /// Tells whether the source or a listener has changed since `hearing` was worked out.
  std::uint32_t seen = 0;
  Ramp occlusion;
  Ramp doppler;
  /// In octaves. The first two are the voice's own, and the last is what the air leaves.
  Ramp low_pass;
  Ramp high_pass;
  Ramp muffle;
  std::array<ToneFilter, 2> tones;

  /// Brings the playhead in after a seek, and takes it out while its stream is starved.
  Ramp head_fade;
  Frame head_fade_in = 0;
  Frame silent_since = kNever;
  std::array<Tail, 3> tails;

  std::span<Blended> live_wires() { return {wires.data(), wire_count}; }
  std::array<float, 2> octaves_at(Frame frame) const {
    const float occluded = tones[0].off() + occlusion.at(frame) * (kOccludedOctave - tones[0].off());
    return {std::min({low_pass.at(frame), muffle.at(frame), occluded}), high_pass.at(frame)};
  }
};

}  // namespace sori
