#include "files.hpp"

#include <ogg/ogg.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "codec/bytes.hpp"
#include "sori/encoder.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {
namespace {

template <class T>
T value_of(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

}  // namespace

std::string file_bytes(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open " + path);
  return (std::ostringstream() << file.rdbuf()).str();
}

std::string data_bytes(const std::string& name) { return file_bytes(SORI_SOURCE_DIR "/tests/data/" + name); }

std::unique_ptr<Reader> reader_of(std::string bytes) {
  const auto owner = std::make_shared<std::string>(std::move(bytes));
  return memory_reader(std::as_bytes(std::span(*owner)), owner);
}

std::unique_ptr<Decoder> open_bytes(std::string bytes) {
  return value_of(open_decoder(reader_of(std::move(bytes)), "sound.bin"));
}

std::string refusal_of(std::string bytes) {
  const auto decoder = open_decoder(reader_of(std::move(bytes)), "sound.bin");
  return decoder ? "opened" : decoder.error().message;
}

Samples read_frames(Decoder& decoder, Frame frames) {
  const int channels = decoder.info().channels;
  Samples samples(std::min(frames, decoder.info().frames + 1) * channels);
  samples.resize(value_of(decoder.read(samples)) * channels);
  return samples;
}

Samples decode_bytes(std::string bytes) { return read_frames(*open_bytes(std::move(bytes))); }

std::span<const float> frames_of(const Samples& samples, int channels, Frame start, Frame count) {
  const auto rest = std::span(samples).subspan(start * channels);
  return rest.first(std::min<std::size_t>(rest.size(), count * channels));
}

std::string encode_bytes(std::string_view extension, const AudioInfo& info, const Samples& samples) {
  const TempDir folder;
  const std::string path = folder / ("out" + std::string(extension));
  const auto encoder = value_of(open_encoder(path, info));
  value_of(encoder->write(samples));
  value_of(encoder->finish());
  return file_bytes(path);
}

std::string le(std::uint64_t value, int bytes) { return codec::little_endian(value, bytes); }

std::string be(std::uint64_t value, int bytes) {
  const std::string field = le(value, bytes);
  return {field.rbegin(), field.rend()};
}

std::string wav_chunk(std::string_view id, const std::string& body) {
  return std::string(id) + le(body.size()) + body + (body.size() % 2 == 1 ? le(0, 1) : "");
}

std::string wav_format(int tag, int channels, int rate, int bits) {
  const int block = channels * bits / 8;
  return wav_chunk("fmt ", le(tag, 2) + le(channels, 2) + le(rate) + le(rate * block) + le(block, 2) + le(bits, 2));
}

std::string wav_file(const std::string& chunks) { return wav_chunk("RIFF", "WAVE" + chunks); }

std::string ramp_bytes(int count) {
  std::string bytes;
  for (int i = 0; i < count; ++i) bytes += le(i, 2);
  return bytes;
}

std::string tracker_module() {
  std::string file(1084 + 1024, '\0');
  // The first sample: 16 words, full volume, all looped.
  file.replace(42, 8, be(16, 2) + be(64, 2) + be(0, 2) + be(16, 2));
  file[950] = 1;
  file.replace(1080, 4, "M.K.");
  for (int row = 0; row < 64; row += 8) file.replace(1084 + 16 * row, 4, be(428 - 3 * row, 2) + be(0x1000, 2));
  return file + std::string(16, '\x40') + std::string(16, '\xC0');
}

std::vector<std::string> ogg_pages(std::string_view file) {
  std::vector<std::string> pages;
  while (!file.empty()) {
    const std::size_t end = std::min(file.find("OggS", 1), file.size());
    pages.emplace_back(file.substr(0, end));
    file.remove_prefix(end);
  }
  return pages;
}

std::string ogg_file(std::vector<std::string> pages) {
  std::string file;
  for (std::string& bytes : pages) {
    auto* start = reinterpret_cast<unsigned char*>(bytes.data());
    const long header = 27 + start[26];
    ogg_page page{start, header, start + header, static_cast<long>(bytes.size()) - header};
    ogg_page_checksum_set(&page);
    file += bytes;
  }
  return file;
}

}  // namespace sori::test
