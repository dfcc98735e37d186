#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "effects/bus_processor.hpp"
#include "mixer/buses/sink.hpp"
#include "mixer/events.hpp"
#include "mixer/groups.hpp"
#include "spatial/hrtf.hpp"

namespace sori {

inline constexpr std::size_t kMaxStrips = 1024;

/// The buffer of a bus that needs one: the master, and any with effects, a meter, or sends to or from it. The gains of
/// the other buses are folded into whatever passes through them. The engine makes it, and it lasts as long as that
/// does.
struct Strip {
  /// A way out, to the strip above or along a send. Like a voice's gain, it is a setting plus an offset that runs down.
  struct Outflow {
    Strip* to = nullptr;
    /// The send, or kNoIndex.
    std::uint32_t send = kNoIndex;
    bool open = false;
    /// `gains` holds one value throughout, and will go on doing so.
    bool flat = false;
    float gain = 0;
    float offset = 0;
    Frame blend_end = 0;
    Frame at = 0;
    Row gains{};
  };

  Strip(std::uint32_t its_bus, int rate);

  Block block{};
  std::array<Row, kFieldChannels> field{};
  Sink speakers;
  std::array<Sink, kFieldChannels / kMaxChannels> field_parts;
  BinauralDecoder decoder;
  BusProcessor* processor = nullptr;
  std::uint32_t bus;
  /// Strips run from the highest down to the master.
  int height = 0;
  bool sounded = false;
  float shown_gain = 1;
  /// The way up, the sends, and room for former ways up to fade out.
  std::array<Outflow, kMaxSends + 4> outflows;
  int outflow_count = 0;
};

/// Runs the strips: HRTF decoding, then effects, then the bus's volume on the way to the next strip.
class Strips {
 public:
  Strips(Groups& groups, Feedback& feedback, Frame declick);

  void add(Strip& strip);
  void set_height(Strip& strip, int height);
  void set_outputs(int outputs);
  /// The filters to decode with. They are kept after HRTF is turned off, for what is still fading out.
  void set_hrtf(const HrtfFilters* filters) { hrtf_ = filters; }

  /// Brings every outflow up to `now`, before a change to the buses.
  void advance(Frame now);
  /// Follows that change. `anything_began` says whether new sound may have entered earlier in this block.
  void update(Frame now, bool anything_began);

  /// Finishes the block that starts at `start`.
  void mix(Frame start, Block& out);
  /// Shows the master's processor what came out of the limiter.
  void observe_output(const Block& out, Frame start) const;

 private:
  float gain_at(const Strip& strip, const Strip::Outflow& outflow, Frame frame) const;
  Frame corner(const Strip& strip, const Strip::Outflow& outflow) const;
  void advance(const Strip& strip, Strip::Outflow& outflow, Frame until) const;
  static void open(Strip& strip, Strip* to, std::uint32_t send, Frame now);
  /// Turns down a block that is absurdly loud. Silences one that is not finite, and counts it.
  void keep_in_range(Block& block) const;
  bool gather(Strip& strip, Frame start) const;
  void observe(Strip& strip, Frame start) const;

  Groups& groups_;
  Feedback& feedback_;
  Frame declick_;
  std::vector<Strip*> strips_;
  int outputs_ = 2;
  const HrtfFilters* hrtf_ = nullptr;
};

}  // namespace sori
