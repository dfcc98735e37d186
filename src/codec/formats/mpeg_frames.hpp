#pragma once

#include <cstdint>
#include <optional>

#include "codec/source.hpp"

namespace sori::codec {

/// The offset of the first MPEG audio frame, if a run of them starts near the start of the file. MPEG audio has no
/// signature, and libmpg123 finds "frames" in almost anything; it is the run that tells audio from other data.
std::optional<std::uint64_t> find_mpeg_frames(Source& source);

}  // namespace sori::codec
