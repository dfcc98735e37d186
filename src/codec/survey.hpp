#pragma once

#include <cstdint>
#include <vector>

#include "codec/ogg/page.hpp"
#include "sori/units.hpp"

namespace sori {

/// What only a pass over a whole file can tell. The first open fills it in, and later ones start from it.
struct FileSurvey {
  /// One of the streams that an Ogg file has end to end.
  struct Link {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    bool is_opus = false;
    /// The length in its last page is more than its packets can hold.
    bool overstated = false;
    Frame frames = 0;
  };

  /// MPEG frames that damage destroyed.
  struct Gap {
    std::int64_t before_frame = 0;
    std::int64_t lost = 0;
  };

  /// A page of FLAC inside Ogg, and how many bytes of the stream come before it.
  struct Landmark {
    codec::OggPage page;
    std::uint64_t before = 0;
  };

  /// A hash of the file's size and of pieces of its start, middle and end.
  std::size_t fingerprint = 0;
  /// False during the first open.
  bool complete = false;
  Frame frames = 0;
  int channels = 0;

  std::vector<Link> links;
  /// A bounded number of them, evenly spread. The last is the stream's last page.
  std::vector<Landmark> landmarks;

  /// The offset of every `index_step`th MPEG frame. Its size is fixed, so the step grows with the file.
  std::vector<std::int64_t> index;
  std::int64_t index_step = 0;
  std::vector<Gap> gaps;
};

}  // namespace sori
