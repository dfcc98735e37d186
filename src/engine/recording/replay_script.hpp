#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "assets/clip_store.hpp"
#include "engine/buses/rack.hpp"
#include "mixer/buses/strips.hpp"
#include "mixer/design/layer_curves.hpp"
#include "mixer/music/piece.hpp"
#include "mixer/tape.hpp"
#include "sori/builtin_effects.hpp"
#include "spatial/hrtf.hpp"

namespace sori {

/// A recording made ready for one engine's mixer, and all that its commands point to. No index is used twice, so no
/// command can find another's voice or group, whatever has been done to the file.
struct ReplayScript {
  /// An effect takes its memory only when its turn comes.
  struct NewEffect {
    BuiltinEffect description;
    Rack* rack = nullptr;
    SideChain* side = nullptr;
    std::uint32_t id = 0;
    std::vector<std::uint32_t> after;
  };
  struct Step {
    /// The start of the block that takes it.
    Frame at = 0;
    Command command;
    /// In place of a command.
    NewEffect* effect = nullptr;
  };

  /// The first is armed, and the second never is.
  static constexpr Ticket kKept{0, 1};
  static constexpr Ticket kCancelled{0, 2};

  std::deque<Step> steps;
  /// By the frame, the voice's index, and which of its block's checks it was.
  std::map<std::tuple<Frame, std::uint32_t, std::int64_t>, Tape::Gap> underruns;
  std::map<Frame, float> tempos;

  std::unordered_map<const Clip*, ClipPtr> clips;
  std::deque<Spatial> spatials{1};
  std::deque<LayerLaunch> layers;
  std::deque<Curve> curves;
  std::deque<LayerCurves> layer_curves;
  std::deque<MusicPiece> pieces;
  std::deque<Strip> strips;
  std::deque<Rack> racks;
  std::deque<NewEffect> effects;
  /// By the path of the SOFA file, which is empty for the built-in ones.
  std::map<std::string, std::shared_ptr<const HrtfFilters>> filters;
};

}  // namespace sori
