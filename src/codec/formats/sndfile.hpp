#pragma once

#include "codec/format_decoder.hpp"

namespace sori::codec {

/// Samples with no header, whose form the caller knows.
struct RawSamples {
  int rate = 0;
  int channels = 0;
  /// libsndfile's subtype and endianness.
  int encoding = 0;
  /// 24-bit samples in the low bytes of 32-bit words.
  bool low_aligned = false;
};

Opened open_raw_samples(Source& source, const RawSamples& raw);

}  // namespace sori::codec
