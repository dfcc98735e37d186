#pragma once

#include <string>
#include <vector>

#include "codec/source.hpp"
#include "codec/survey.hpp"

namespace sori::codec {

/// Finds the Vorbis and Opus streams that an Ogg file has end to end, by stepping from page header to page header, and
/// refuses headers that would have their library allocate past the limits. Offsets are in the whole file.
Result<std::vector<FileSurvey::Link>> find_ogg_links(Source& source, std::vector<std::string>& warnings);

}  // namespace sori::codec
