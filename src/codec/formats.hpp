#pragma once

#include <string_view>

#include "codec/format_decoder.hpp"

// The built-in formats. A format's function is defined only if its library is in the build.
namespace sori::codec {

/// How much of a file is looked at to tell its format.
inline constexpr std::size_t kStartBytes = 4096;

/// Opens whichever of them the content shows. `start` is the first bytes of the source.
Opened open_by_content(Source& source, std::string start, FileSurvey& survey);

Opened open_wav(Source& source, FileSurvey& survey);
/// AIFF and CAF, which share their channel layouts.
Opened open_aiff(Source& source);
Opened open_caf(Source& source);
/// Whatever libsndfile makes of the file.
Opened open_pcm_container(Source& source, std::string_view format);
Opened open_flac(Source& source, const FileSurvey& survey);
Opened open_ogg_flac(Source& source, FileSurvey& survey);
Opened open_mp3(Source& source, FileSurvey& survey);
Opened open_ogg(Source& source, FileSurvey& survey);
/// One link of an Ogg file.
Opened open_vorbis(Source& source, const FileSurvey::Link& link);
Opened open_opus(Source& source, const FileSurvey::Link& link);
/// Null if it is not a module.
Opened open_module(Source& source);

/// The error for a format whose library is not in the build.
inline tl::unexpected<Error> left_out(std::string_view format, std::string_view option) {
  return fail("this build of Sori leaves out " + std::string(format) + " (" + std::string(option) + " is off)");
}

}  // namespace sori::codec
