#pragma once

#include <algorithm>

#include "base/block.hpp"

namespace sori {

/// The order in which a voice reads its clip, with every pass of the loop laid end to end. A place on this path only
/// ever grows, so a resampler or a stream sees a seam as nothing more than the next frame.
struct LoopPath {
  /// The loop, in clip frames.
  Frame start = 0;
  Frame end = 0;
  /// The place where the last pass ends: `end` for no loop, and kNever for an endless one.
  Frame exit = 0;

  /// Consecutive clip frames.
  struct Stretch {
    Frame frame;
    /// How many there are before the next seam.
    Frame length;
  };

  /// A path on which the loop is heard `passes` times, where 0 is for ever.
  static LoopPath looped(Frame start, Frame end, Frame passes) {
    const bool endless = passes == 0 || passes > kNever / 2 / (end - start);
    return {start, end, endless ? kNever : start + passes * (end - start)};
  }

  /// The clip frames from `place` on. They may lie before the clip's start or past its end.
  Stretch at(Frame place) const {
    if (start == end) return {place, kNever};
    if (place >= exit || exit == end) return {place - (exit - end), kNever};
    const Frame frame = place < end ? place : start + (place - start) % (end - start);
    return {frame, end - frame};
  }

  /// The place where a clip of this length runs out.
  Frame finish(Frame clip_frames) const { return std::min(kNever, clip_frames + (exit - end)); }

  /// For a voice that starts or lands on clip frame `frame`, which is then its place too. Between the loop and the
  /// clip's end, that is past the last pass. Further on it wraps into the loop.
  void enter(Frame frame, Frame clip_frames) {
    if (frame >= end && frame < clip_frames) exit = end;
  }

  /// Forgets the passes before the one that holds `place`.
  void drop_passes_before(Frame place) {
    if (exit != kNever) exit -= place - at(place).frame;
  }

  /// Makes the pass that holds `place` the last.
  void leave_after(Frame place) {
    if (place < exit && exit != end) exit = place + at(place).length;
  }
};

}  // namespace sori
