// Opens arbitrary bytes as audio, and holds whatever opens to the decoder's contract.
#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "codec/open.hpp"
#include "codec/tags/comments.hpp"
#include "readers.hpp"

namespace sori::fuzz {
namespace {

void read_from(Decoder& decoder, Frame frame) {
  const AudioInfo& info = decoder.info();
  std::array<float, 2048> samples{};
  if (!decoder.seek(frame)) return;
  const auto frames = decoder.read(samples);
  if (!frames) return;
  require(*frames == std::min<std::size_t>(samples.size() / info.channels, info.frames - frame));
  require(std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); }));
}

}  // namespace

Result<> read_audio(std::string_view input) {
  // Comments in Ogg sit behind a checksum that mutation would never meet.
  codec::Comments comments;
  comments.add(input);
  AudioInfo tagged{.rate = 44'100, .channels = 2};
  comments.apply(tagged);

  const auto bytes = std::as_bytes(std::span(input));
  const auto decoder = open_decoder(memory_reader(bytes), "input");
  if (!decoder) {
    require(decoder.error().message.starts_with("input: "));
    return fail(decoder.error());
  }
  const AudioInfo& info = (*decoder)->info();
  require(info.frames > 0);
  require(!info.loop || (info.loop->start >= 0 && info.loop->start < info.loop->end && info.loop->end <= info.frames));
  for (const Marker& marker : info.markers) require(printable(marker.name) == marker.name);
  const Frame reach = std::min<Frame>(info.frames, 100'000);
  for (const Frame frame : {Frame{0}, reach - 1, reach / 2}) read_from(**decoder, frame);

  const auto again = reopen_decoder(memory_reader(bytes), "input", {}, info);
  require(again.has_value());
  read_from(**again, reach / 3);
  return {};
}

}  // namespace sori::fuzz
