#pragma once

#include <random>
#include <vector>

#include "stage/frame/canvas.hpp"
#include "stage/shooter/arena.hpp"

namespace sori::stage::shooter {

/// Particles, which are only for show.
class Sparks {
 public:
  void update(const std::vector<Happening>& happenings);
  /// `centre` is where the middle of the arena is on the canvas.
  void draw(const Canvas& canvas, const Image& image, Vec2 centre) const;

 private:
  struct Spark {
    Vec2 at;
    Vec2 velocity;
    Colour colour;
    /// From 1 down to 0.
    float life;
    float fading;
  };

  void burst(Place place, int count, float speed, Colour colour);
  float chance() { return static_cast<float>(random_()) / static_cast<float>(std::minstd_rand::max()); }

  std::vector<Spark> sparks_;
  std::minstd_rand random_;
};

}  // namespace sori::stage::shooter
