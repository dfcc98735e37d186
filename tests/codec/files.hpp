#pragma once

#include <gmock/gmock.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sori/decoder.hpp"
#include "support/signals.hpp"

// Audio files as strings of bytes: reading, making and decoding them.
namespace sori::test {

std::string file_bytes(const std::string& path);
/// A file of tests/data.
std::string data_bytes(const std::string& name);

std::unique_ptr<Reader> reader_of(std::string bytes);
/// Under the name "sound.bin". Throws if it does not open.
std::unique_ptr<Decoder> open_bytes(std::string bytes);
/// The message with which it fails to open, or "opened".
std::string refusal_of(std::string bytes);

/// Up to `frames` frames from the position. Throws on an error.
Samples read_frames(Decoder& decoder, Frame frames = kMaxClipFrames);
Samples decode_bytes(std::string bytes);
std::span<const float> frames_of(const Samples& samples, int channels, Frame start, Frame count = kMaxClipFrames);

/// Through open_encoder(), in the format of this extension.
std::string encode_bytes(std::string_view extension, const AudioInfo& info, const Samples& samples);

std::string le(std::uint64_t value, int bytes = 4);
std::string be(std::uint64_t value, int bytes = 4);
std::string wav_chunk(std::string_view id, const std::string& body);
std::string wav_format(int tag, int channels, int rate, int bits);
std::string wav_file(const std::string& chunks);
/// The 16-bit samples 0, 1, 2 and so on.
std::string ramp_bytes(int count);

/// A ProTracker module of one pattern, 7.68 s long, that plays a square wave on every eighth row.
std::string tracker_module();

/// Splits an Ogg file into its pages.
std::vector<std::string> ogg_pages(std::string_view file);
/// Joins pages, with their checksums made right.
std::string ogg_file(std::vector<std::string> pages);

}  // namespace sori::test
