#pragma once

#include <SDL_keycode.h>

#include <array>
#include <vector>

#include "sori/inspector.hpp"
#include "stage/frame/canvas.hpp"
#include "stage/frame/spectrum_bars.hpp"
#include "stage/soundboard/board.hpp"

namespace sori::stage {

/// Something on the soundboard that answers to the pointer.
struct BoardPart {
  enum class Kind { kNothing, kPad, kKey, kSeekBar, kMusicBar, kEffectsBar };

  Kind kind = Kind::kNothing;
  int effect = 0;
  SDL_Keycode key = SDLK_UNKNOWN;
};

/// Draws the soundboard. Points are in the window's pixels.
class BoardView {
 public:
  BoardView(Engine& audio, const Board& board);

  /// Reads the spectrum and the voices.
  void update();
  void draw(const Canvas& window);

  BoardPart part_at(Vec2 point) const;
  /// How far along a bar the point is: 0 at its start and 1 at its end.
  float share_along(BoardPart bar, Vec2 point) const;
  Rect picker_area() const;

 private:
  struct Pad {
    /// Of each voice, oldest first.
    std::vector<float> gains;
    /// These two jump to 1 at a play or a theft, and fall away.
    float flash = 0;
    float stolen = 0;
  };

  Pad* pad_of(Sound sound);
  void draw_pad(const Canvas& canvas, int effect) const;
  void draw_music(const Canvas& canvas) const;
  void draw_volumes(const Canvas& canvas) const;
  Vec2 from_window(Vec2 point) const { return (point - origin_) / scale_; }

  Engine& audio_;
  const Board& board_;
  Inspector inspector_;
  SpectrumBars spectrum_;
  std::uint64_t plays_seen_ = 0;
  std::array<Pad, kBoardEffects.size()> pads_;
  // Where the last picture was in the window.
  Vec2 origin_;
  float scale_ = 1;
};

}  // namespace sori::stage
