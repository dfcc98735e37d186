#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "sori/decoder.hpp"

namespace sori::fx {

inline constexpr int kLongestResponseSeconds = 20;

struct ImpulseResponse {
  int rate = 0;
  /// All of one length, which is not 0.
  std::vector<std::vector<float>> channels;
};

/// An error of either names the file.
Result<std::unique_ptr<Decoder>> open_impulse_response(std::string_view path, FileSystem& files,
                                                       std::span<const Codec> codecs);
Result<ImpulseResponse> read_impulse_response(std::string_view path, FileSystem& files, std::span<const Codec> codecs);

/// One channel for another rate, with the same gain at each frequency and no added delay.
std::vector<float> resample_response(std::span<const float> response, int from_rate, int to_rate);

}  // namespace sori::fx
