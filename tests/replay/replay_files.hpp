#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

#include "sori/timeline.hpp"
#include "support/timeline_files.hpp"

namespace sori::test {

inline std::string bytes_of(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

template <class T>
std::string message_of(const Result<T>& result) {
  return result ? "" : result.error().message;
}

/// Throws if the timeline is refused.
inline Samples mix_of(const std::string& path, Config config = {}, int block = 1024) {
  config.output = Output::kOffline;
  auto timeline = Timeline::open(path, config);
  if (!timeline) throw std::runtime_error(timeline.error().message);
  Samples mix;
  const auto keep = [&](std::span<const float> samples) -> Result<> {
    mix.insert(mix.end(), samples.begin(), samples.end());
    return {};
  };
  if (const auto done = timeline->render(keep, block); !done) throw std::runtime_error(done.error().message);
  return mix;
}

}  // namespace sori::test
