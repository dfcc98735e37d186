#pragma once

#include <map>

#include "catalog.hpp"

namespace sori::panel {

/// The tree of buses, each with its fader, meter and effects.
class BusList {
 public:
  void draw(Catalog& catalog);

 private:
  struct Needle {
    Meter meter;
    float held_peak = 0;
    int last_drawn = 0;
  };

  void draw_meter(Engine& engine, Bus bus);

  // A meter gives its bus a buffer to mix, so only those in view have one.
  std::map<Bus, Needle> needles_;
};

}  // namespace sori::panel
