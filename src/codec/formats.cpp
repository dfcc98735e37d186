#include "codec/formats.hpp"

#include "codec/bytes.hpp"
#include "codec/formats/mpeg_frames.hpp"
#include "codec/tags/id3.hpp"

namespace sori::codec {
namespace {

#if SORI_WITH_SNDFILE
Opened open_sized_container(Source& source, std::string_view format, std::uint64_t stated_size) {
  Opened decoder = open_pcm_container(source, format);
  if (decoder && stated_size > source.size()) (*decoder)->info.warnings.emplace_back(kCutShort);
  return decoder;
}
#endif

Opened open_untagged(Source& source, std::string_view start, FileSurvey& survey) {
  const bool is_wav = has_at(start, 8, "WAVE") && (start.starts_with("RIFF") || start.starts_with("RIFX") ||
                                                   start.starts_with("RF64") || start.starts_with("BW64"));
  const bool is_aiff = start.starts_with("FORM") && (has_at(start, 8, "AIFF") || has_at(start, 8, "AIFC"));
  const bool is_caf = has_at(start, 0, {"caff\0\1", 6});
  const bool is_au = has_at(start, 0, {".snd\0", 5});
  const bool is_wave64 = start.starts_with("riff\x2E\x91\xCF\x11");
#if SORI_WITH_SNDFILE
  if (is_wav) return open_wav(source, survey);
  if (is_aiff) return open_aiff(source);
  if (is_caf) return open_caf(source);
  if (is_au) {
    Fields header(start.substr(4), Endian::kBig);
    const std::uint64_t offset = header.u32();
    const std::uint32_t size = header.u32();
    return open_sized_container(source, "au", size == 0xFFFF'FFFF ? 0 : offset + size);
  }
  if (is_wave64) return open_sized_container(source, "wav", Fields(source.bytes_at(16, 8), Endian::kLittle).u64());
#else
  if (is_wav || is_aiff || is_caf || is_au || is_wave64) return left_out("WAV, AIFF, AU and CAF", "SORI_WITH_SNDFILE");
#endif
  const bool is_ogg = start.starts_with("OggS");
  if (is_ogg && !has_at(start, 28, "\177FLAC")) return open_ogg(source, survey);
  if (is_ogg || start.starts_with("fLaC")) {
#if SORI_WITH_FLAC
    return is_ogg ? open_ogg_flac(source, survey) : open_flac(source, survey);
#else
    return left_out("FLAC", "SORI_WITH_FLAC");
#endif
  }
  // These can hold MPEG frames between other things, which would play as garbage.
  if (has_at(start, 4, "ftyp")) return fail("it is an MP4 or M4A file, which Sori does not read");
  if (start.starts_with("\x1A\x45\xDF\xA3")) return fail("it is a Matroska or WebM file, which Sori does not read");
  if (start.starts_with("PK\3\4")) return fail("it is a zip archive, not audio");
  if (start.starts_with("RIFF") && start.size() < 12) return fail("it is cut short inside its header");
  if (start.starts_with("version https://git-lfs")) return fail("it is a Git LFS pointer, not audio; run git lfs pull");

  const std::optional<std::uint64_t> mpeg = start.starts_with("RIFF") ? std::nullopt : find_mpeg_frames(source);
#if SORI_WITH_OPENMPT
  if (mpeg != 0U) {
    if (Opened module = open_module(source); module ? *module != nullptr : !mpeg) return module;
  }
#else
  if (start.starts_with("Extended Module: ") || start.starts_with("IMPM") || has_at(start, 44, "SCRM") ||
      has_at(start, 1080, "M.K.")) {
    return left_out("tracker modules", "SORI_WITH_OPENMPT");
  }
#endif
  if (!mpeg) return fail("it is not audio in a format that Sori knows");
  source.narrow(*mpeg, source.size());
#if SORI_WITH_MPG123
  return open_mp3(source, survey);
#else
  return left_out("MP3", "SORI_WITH_MPG123");
#endif
}

}  // namespace

Opened open_by_content(Source& source, std::string start, FileSurvey& survey) {
  // Taggers put ID3 in front of any format.
  Comments comments;
  if (const std::uint64_t tags_end = read_id3(source, 0, comments); tags_end > 0) {
    if (tags_end >= source.size()) return fail("it has no audio after its ID3 tag");
    source.narrow(tags_end, source.size());
    start = source.bytes_at(0, kStartBytes);
  }
  Opened decoder = open_untagged(source, start, survey);
  if (decoder) comments.apply((*decoder)->info);
  return decoder;
}

}  // namespace sori::codec
