// Opens arbitrary bytes as audio, and holds whatever opens to the decoder's contract.
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include "codec/comments.hpp"
#include "codec/open.hpp"
#include "codec/text.hpp"

namespace {

void require(bool condition) {
  if (!condition) std::abort();
}

void read_from(sori::Decoder& decoder, sori::Frame frame) {
  const sori::AudioInfo& info = decoder.info();
  std::array<float, 2048> samples{};
  if (!decoder.seek(frame)) return;
  const auto frames = decoder.read(samples);
  if (!frames) return;
  require(*frames == std::min<std::size_t>(samples.size() / info.channels, info.frames - frame));
  require(std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); }));
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // Comments in Ogg sit behind a checksum that mutation would never meet.
  sori::codec::Comments comments;
  comments.add({reinterpret_cast<const char*>(data), size});
  sori::AudioInfo tagged{.rate = 44'100, .channels = 2};
  comments.apply(tagged);

  const auto bytes = std::as_bytes(std::span(data, size));
  const auto decoder = sori::open_decoder(sori::memory_reader(bytes), "input");
  if (!decoder) {
    require(decoder.error().message.starts_with("input: "));
    return 0;
  }
  const sori::AudioInfo& info = (*decoder)->info();
  require(info.frames > 0);
  require(!info.loop || (info.loop->start >= 0 && info.loop->start < info.loop->end && info.loop->end <= info.frames));
  for (const sori::Marker& marker : info.markers) require(sori::codec::printable(marker.name) == marker.name);
  const sori::Frame reach = std::min<sori::Frame>(info.frames, 100'000);
  for (const sori::Frame frame : {sori::Frame{0}, reach - 1, reach / 2}) read_from(**decoder, frame);

  const auto again = sori::reopen_decoder(sori::memory_reader(bytes), "input", {}, info);
  require(again.has_value());
  read_from(**again, reach / 3);
  return 0;
}
