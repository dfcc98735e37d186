#include "assets/decoded_clip.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "assets/samples.hpp"
#include "codec/checked_decoder.hpp"

namespace sori {
namespace {

// A header is believed up to this many times the size of its file, which covers Vorbis and Opus at their usual rates.
// Beyond that, memory grows only as audio arrives.
constexpr std::uint64_t kBelievedExpansion = 64;
constexpr std::uint64_t kBelievedBytes = 1 << 20;

struct DecodedClip : Clip {
  DecodedClip(AudioInfo audio, Buffer all) : buffer(std::move(all)) {
    info = {std::move(audio), Hold::kDecoded, size_of(buffer)};
    samples = buffer.get();
    level = estimate_level(info, samples, info.frames);
  }

  Buffer buffer;
};

Result<> resize(Buffer& buffer, std::size_t bytes, CountedMemory& memory) {
  if (bytes == size_of(buffer)) return {};
  auto resized = memory.allocate(bytes);
  if (!resized) return fail(resized.error());
  std::copy_n(buffer.get(), std::min(bytes, size_of(buffer)), resized->get());
  buffer = std::move(*resized);
  return {};
}

Result<> check_decoded_size(const AudioInfo& info) {
  const std::uint64_t bytes = info.frames * bytes_per_frame(info);
  if (bytes <= kMaxClipBytes) return {};
  return fail(fmt::format("its samples would take {} MB, and the limit is {} MB; stream it instead", bytes >> 20,
                          kMaxClipBytes >> 20));
}

}  // namespace

Result<std::shared_ptr<Clip>> decode_clip(Decoder& decoder, std::string_view name, std::uint64_t file_bytes,
                                          CountedMemory& memory) {
  const AudioInfo& stated = decoder.info();
  if (auto fits = check_decoded_size(stated); !fits) return fail_in(name, fits.error().message);
  const std::size_t stride = bytes_per_frame(stated);
  const std::uint64_t believed =
      kBelievedBytes + kBelievedExpansion * std::min<std::uint64_t>(file_bytes, kMaxClipBytes);

  Buffer buffer;
  Frame frames = 0;
  for (auto room = static_cast<Frame>(believed / stride); frames < stated.frames; room *= 2) {
    room = std::min(room, stated.frames);
    if (auto grown = resize(buffer, room * stride, memory); !grown) return fail_in(name, grown.error().message);
    const auto read = read_frames(decoder, stated, buffer.get() + frames * stride, room - frames);
    if (!read) return fail(read.error());
    frames += *read;
    if (frames < room) break;
  }
  if (frames == 0) return fail_in(name, "it has no audio");
  if (auto cut = resize(buffer, frames * stride, memory); !cut) return fail_in(name, cut.error().message);
  AudioInfo info = decoder.info();
  shorten(info, frames, name);
  return std::make_shared<DecodedClip>(std::move(info), std::move(buffer));
}

template <class Sample>
Result<std::shared_ptr<Clip>> copy_clip(std::span<const Sample> samples, PcmFormat format, CountedMemory& memory) {
  constexpr std::string_view kName = "raw PCM";
  if (auto valid = codec::check_shape(format.rate, format.channels); !valid)
    return fail_in(kName, valid.error().message);
  if (samples.empty()) return fail_in(kName, "it has no audio");
  if (samples.size() % format.channels != 0) {
    return fail_in(kName,
                   fmt::format("{} samples do not make whole frames of {} channels", samples.size(), format.channels));
  }
  AudioInfo info{.format = "pcm",
                 .rate = format.rate,
                 .channels = format.channels,
                 .frames = std::ssize(samples) / format.channels,
                 .fits_16_bits = std::is_same_v<Sample, std::int16_t>};
  auto buffer = check_decoded_size(info).and_then([&] { return memory.allocate(samples.size_bytes()); });
  if (!buffer) return fail_in(kName, buffer.error().message);
  if constexpr (std::is_same_v<Sample, float>) {
    if (const std::size_t bad = copy_finite(samples, reinterpret_cast<float*>(buffer->get())); bad > 0) {
      info.warnings.push_back(fmt::format("{}: {} samples are not finite, and play as silence", kName, bad));
    }
  } else {
    std::memcpy(buffer->get(), samples.data(), samples.size_bytes());
  }
  return std::make_shared<DecodedClip>(std::move(info), std::move(*buffer));
}

template Result<std::shared_ptr<Clip>> copy_clip(std::span<const float>, PcmFormat, CountedMemory&);
template Result<std::shared_ptr<Clip>> copy_clip(std::span<const std::int16_t>, PcmFormat, CountedMemory&);

void shorten(AudioInfo& info, Frame frames, std::string_view name) {
  if (frames >= info.frames) return;
  const std::size_t named = info.warnings.size();
  info.warnings.push_back(fmt::format("it ends after {} of its {} frames", frames, info.frames));
  info.frames = frames;
  codec::tidy(info);
  for (std::string& warning : std::span(info.warnings).subspan(named)) warning = message_in(name, warning);
}

}  // namespace sori
