#pragma once

#include "catalog.hpp"

namespace sori::panel {

/// The sounds, to be filtered and played.
class SoundList {
 public:
  void draw(Catalog& catalog);

 private:
  void draw_filter(Catalog& catalog);
  void draw_place();
  void draw_row(Catalog& catalog, const Catalog::NamedSound& named);
  void play(Catalog& catalog, Sound sound) const;

  bool placed_ = false;
  float metres_ = 4;
  float degrees_ = 45;
};

}  // namespace sori::panel
