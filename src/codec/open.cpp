#include "codec/open.hpp"

#include <functional>

#include "base/text.hpp"
#include "codec/bytes.hpp"
#include "codec/checked_decoder.hpp"
#include "codec/formats.hpp"

namespace sori {
namespace codec {
namespace {

std::size_t fingerprint(Source& source) {
  constexpr std::uint64_t kPiece = 512;
  const std::uint64_t size = source.size();
  std::string pieces = little_endian(size, 8);
  // The start comes last, so that it is in the source's buffer when the header is read.
  if (size > kStartBytes) pieces += source.bytes_at(size / 2, kPiece) + source.bytes_at(size - kPiece, kPiece);
  pieces += source.bytes_at(0, size > kStartBytes ? kPiece : size);
  return std::hash<std::string>{}(pieces);
}

Result<std::unique_ptr<Decoder>> open_any(std::unique_ptr<Reader> reader, std::string_view name,
                                          std::span<const Codec> codecs, const FileSurvey* known) {
  if (!reader) return fail_in(name, "there is no reader for it");
  auto source = std::make_unique<Source>(std::move(reader));
  auto survey = known ? std::make_shared<FileSurvey>(*known) : std::make_shared<FileSurvey>();
  survey->fingerprint = fingerprint(*source);
  const std::string start = source->bytes_at(0, kStartBytes);
  if (source->error()) return fail_in(name, *source->error());
  if (known && known->fingerprint != survey->fingerprint) return fail_in(name, "it has changed since it was loaded");
  if (start.empty()) return fail_in(name, "the file is empty, so it has no audio");

  for (const Codec& codec : codecs) {
    if (!codec.recognises || !codec.open || !codec.recognises(std::as_bytes(std::span(start)))) continue;
    auto decoder = codec.open(source->release());
    if (!decoder) return fail_in(name, decoder.error().message);
    if (!*decoder) return fail_in(name, "the game's codec returned no decoder");
    return checked_decoder(std::move(*decoder), name, std::move(survey));
  }

  auto format = open_by_content(*source, start, *survey);
  // To a library a failed read looks like a damaged file, so the reader's account comes first.
  if (source->error()) return fail_in(name, *source->error());
  if (!format) return fail_in(name, format.error().message);
  survey->frames = (*format)->info.frames;
  survey->channels = (*format)->info.channels;
  survey->complete = true;
  return checked_decoder(complete_decoder(std::move(source), std::move(*format)), name, std::move(survey));
}

}  // namespace
}  // namespace codec

Result<std::unique_ptr<Decoder>> open_decoder(std::unique_ptr<Reader> reader, std::string_view name,
                                              std::span<const Codec> codecs) {
  return codec::open_any(std::move(reader), name, codecs, nullptr);
}

Result<std::unique_ptr<Decoder>> open_decoder(std::string_view path) {
  auto reader = native_file_system()->open(path);
  if (!reader) return fail_in(path, reader.error().message);
  return open_decoder(std::move(*reader), path);
}

Result<std::unique_ptr<Decoder>> reopen_decoder(std::unique_ptr<Reader> reader, std::string_view name,
                                                std::span<const Codec> codecs, const AudioInfo& known) {
  auto decoder = codec::open_any(std::move(reader), name, codecs, known.survey.get());
  if (!decoder) return decoder;
  const AudioInfo& info = (*decoder)->info();
  // A game's decoder may only estimate its length, which the caller may since have corrected.
  const bool same_length = info.frames == known.frames || !info.survey->complete;
  if (info.format != known.format || info.rate != known.rate || info.channels != known.channels || !same_length) {
    return fail_in(name, "it has changed since it was loaded");
  }
  return decoder;
}

}  // namespace sori
