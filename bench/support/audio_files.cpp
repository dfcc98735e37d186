#include "support/audio_files.hpp"

#include <sndfile.hh>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <random>
#include <stdexcept>
#include <vector>

namespace sori::bench {

AudioFiles::AudioFiles()
    : root_(std::filesystem::temp_directory_path() / ("sori-bench-" + std::to_string(std::random_device{}()))) {
  std::filesystem::create_directory(root_);
}

AudioFiles::~AudioFiles() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string AudioFiles::make(const std::string& name, double seconds, int channels, int rate) const {
  const std::map<std::string, int> formats{{".wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16},
                                           {".flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16},
                                           {".ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
                                           {".opus", SF_FORMAT_OGG | SF_FORMAT_OPUS},
                                           {".mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III}};
  const std::filesystem::path path = root_ / name;
  SndfileHandle file(path.string(), SFM_WRITE, formats.at(path.extension().string()), channels, rate);
  if (file.error() != 0) throw std::runtime_error(path.string() + ": " + file.strError());

  std::minstd_rand random;
  std::uniform_real_distribution<double> hiss(-0.02, 0.02);
  std::vector<float> second(rate * channels);
  for (int i = 0; i < std::ssize(second); ++i) {
    const int frame = i / channels;
    const double phase = 2 * std::numbers::pi * (110 + 55 * (i % channels)) * frame / rate;
    second[i] = static_cast<float>(0.2 * std::sin(phase) + 0.1 * std::sin(5 * phase) + hiss(random));
  }
  for (auto left = std::llround(seconds * rate); left > 0; left -= rate) {
    file.writef(second.data(), std::min<long long>(left, rate));
  }
  return path.string();
}

std::string AudioFiles::copy(const std::string& path) {
  const std::filesystem::path to = root_ / ("copy" + std::to_string(++copies_));
  std::filesystem::copy_file(path, to);
  return to.string();
}

}  // namespace sori::bench
