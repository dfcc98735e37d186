#pragma once

#include <string>
#include <vector>

#include "synth/track.hpp"

namespace sori::demo {

struct SoundFile {
  std::string name;
  synth::Track track;
};

/// The audio files that sounds.json names.
std::vector<SoundFile> make_sounds();

}  // namespace sori::demo
