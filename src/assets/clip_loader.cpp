#include "assets/clip_loader.hpp"

#include <fmt/core.h>

#include "assets/decoded_clip.hpp"
#include "assets/paged_clip.hpp"
#include "assets/samples.hpp"
#include "codec/open.hpp"
#include "codec/read_all.hpp"
#include "codec/survey.hpp"

namespace sori {
namespace {

// 4 MB is 11 seconds of stereo floats at 48 kHz, or 44 of 16-bit mono: nearly every sound effect.
constexpr std::uint64_t kMostDecodedBytes = 4 << 20;
// 1 MB is about a minute of Vorbis.
constexpr std::uint64_t kMostCompressedBytes = 1 << 20;

Hold hold_by_size(const AudioInfo& info, std::uint64_t file_bytes) {
  if (info.frames * bytes_per_frame(info) <= kMostDecodedBytes) return Hold::kDecoded;
  return file_bytes <= kMostCompressedBytes ? Hold::kCompressed : Hold::kStreamed;
}

Result<Frame> count_frames(Decoder& decoder) {
  std::size_t samples = 0;
  const auto count = [&](std::span<const float> piece) {
    samples += piece.size();
    return Result<>();
  };
  return read_all(decoder, count).map([&] { return static_cast<Frame>(samples / decoder.info().channels); });
}

// The built-in decoders know their lengths. A game's may claim more than it has, which a clip that is not decoded would
// otherwise find out only while it plays.
Result<AudioInfo> true_info(Decoder& decoder, const std::string& name) {
  AudioInfo info = decoder.info();
  if (info.survey->complete) return info;
  std::vector<float> last(info.channels);
  if (!decoder.seek(info.frames - 1) || decoder.read(last).value_or(0) == 0) {
    const auto frames = decoder.seek(0).and_then([&] { return count_frames(decoder); });
    if (!frames) return fail(frames.error());
    if (*frames == 0) return fail_in(name, "it has no audio");
    shorten(info, *frames, name);
  }
  return decoder.seek(0).map([&] { return info; });
}

}  // namespace

ClipLoader::ClipLoader(const Config& config, CountedMemory& memory)
    : files_(config.files ? config.files : native_file_system()), codecs_(config.codecs), memory_(memory) {}

Result<std::shared_ptr<Clip>> ClipLoader::load(const std::string& path, const std::string& name, Hold hold) const {
  auto reader = open(path, name);
  if (!reader) return fail(reader.error());
  const std::uint64_t size = (*reader)->size();
  const auto opened = open_decoder(std::move(*reader), name, codecs_);
  if (!opened) return fail(opened.error());
  Decoder& decoder = **opened;

  if (hold == Hold::kAuto) hold = hold_by_size(decoder.info(), size);
  if (hold == Hold::kDecoded) return decode_clip(decoder, name, size, memory_);
  if (hold == Hold::kCompressed) {
    return open(path, name).and_then([&](const auto& file) { return compress(decoder, *file, name); });
  }
  auto info = true_info(decoder, name);
  if (!info) return fail(info.error());
  auto open_again = [this, path, name](const AudioInfo& known) {
    return open(path, name).and_then([&](auto file) { return reopen_decoder(std::move(file), name, codecs_, known); });
  };
  return PagedClip::make({std::move(*info), Hold::kStreamed}, name, decoder, std::move(open_again), memory_);
}

Result<std::shared_ptr<Clip>> ClipLoader::load(std::span<const std::byte> file, const std::string& name,
                                               Hold hold) const {
  const auto opened = open_decoder(memory_reader(file), name, codecs_);
  if (!opened) return fail(opened.error());
  Decoder& decoder = **opened;
  if (hold == Hold::kAuto) {
    const bool saves_nothing = file.size() >= decoder.info().frames * bytes_per_frame(decoder.info());
    hold = saves_nothing ? Hold::kDecoded : hold_by_size(decoder.info(), file.size());
  }
  if (hold == Hold::kDecoded) return decode_clip(decoder, name, file.size(), memory_);
  return compress(decoder, *memory_reader(file), name);
}

Result<std::unique_ptr<Reader>> ClipLoader::open(const std::string& path, const std::string& name) const {
  auto reader = files_->open(path);
  if (!reader) return fail_in(name, reader.error().message);
  if (*reader == nullptr) return fail_in(name, "the game's file system returned no reader");
  return reader;
}

Result<std::shared_ptr<Clip>> ClipLoader::compress(Decoder& decoder, Reader& file, const std::string& name) const {
  const std::uint64_t size = file.size();
  if (size > kMaxClipBytes) {
    return fail_in(name, fmt::format("it has {} MB, and the limit in memory is {} MB; stream it instead", size >> 20,
                                     kMaxClipBytes >> 20));
  }
  auto info = true_info(decoder, name);
  if (!info) return fail(info.error());
  auto buffer = memory_.allocate(size);
  if (!buffer) return fail_in(name, buffer.error().message);
  const std::span<std::byte> bytes(buffer->get(), size);
  const auto read = file.read(0, bytes);
  if (!read) return fail_in(name, read.error().message);
  if (*read < size) return fail_in(name, "it was cut short while it was loading");

  auto open_again = [this, name, bytes, owner = std::make_shared<Buffer>(std::move(*buffer))](const AudioInfo& known) {
    return reopen_decoder(memory_reader(bytes, owner), name, codecs_, known);
  };
  return PagedClip::make({std::move(*info), Hold::kCompressed, size}, name, decoder, std::move(open_again), memory_);
}

}  // namespace sori
