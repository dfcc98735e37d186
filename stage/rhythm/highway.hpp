#pragma once

#include <array>
#include <optional>
#include <vector>

#include "stage/frame/canvas.hpp"
#include "stage/frame/event.hpp"
#include "stage/rhythm/performance.hpp"

namespace sori::stage {

/// The size that the rhythm game is laid out in.
inline constexpr Vec2 kRhythmSize{1280, 720};
inline constexpr std::array kLaneKeys{SDL_SCANCODE_D, SDL_SCANCODE_F, SDL_SCANCODE_J, SDL_SCANCODE_K};

Colour colour_of(Verdict verdict);
const char* name_of(Verdict verdict);

/// Draws the lanes, the notes that come down them, and the score.
class Highway {
 public:
  /// A sheet of a note and a glow.
  explicit Highway(const Image& sheet) : sheet_(&sheet) {}

  /// Ages the flashes by one update, and adds one for each piece of news.
  void update(const std::vector<Judgement>& news);
  /// The empty lanes, with their beat lines at this time.
  void draw_road(const Canvas& canvas, Seconds time) const;
  void draw(const Canvas& canvas, const Performance& performance) const;

 private:
  struct Flash {
    Judgement judgement;
    float age = 0;
  };

  void draw_notes(const Canvas& canvas, const Judge& judge, Seconds time) const;
  void draw_flashes(const Canvas& canvas, int combo) const;
  void glow(const Canvas& canvas, Vec2 at, Vec2 scale, Colour colour) const;

  const Image* sheet_;
  std::vector<Flash> flashes_;
};

}  // namespace sori::stage
