// Engine::load against each codec library on its own, and a preload of many files.

#include <FLAC/stream_decoder.h>
#include <fmt/core.h>
#include <mpg123.h>
#include <opusfile.h>
#include <sndfile.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <atomic>
#include <cstdlib>
#include <fstream>
#include <libopenmpt/libopenmpt.hpp>
#include <memory>
#include <thread>

#include "sori/engine.hpp"
#include "support/audio_files.hpp"
#include "support/timing.hpp"

namespace sori::bench {
namespace {

// Each of these opens a file, decodes all of it to interleaved samples in new memory, and returns how many frames.

Frame bare_wav(const std::string& path) {
  SF_INFO info{};
  SNDFILE* file = sf_open(path.c_str(), SFM_READ, &info);
  const auto samples = std::make_unique_for_overwrite<short[]>(info.frames * info.channels);
  const Frame frames = sf_readf_short(file, samples.get(), info.frames);
  sf_close(file);
  return frames;
}

Frame bare_flac(const std::string& path) {
  struct Out {
    std::unique_ptr<short[]> samples;
    Frame frames = 0;
  } out;
  const auto begin = [](const FLAC__StreamDecoder*, const FLAC__StreamMetadata* block, void* to) {
    const auto& info = block->data.stream_info;
    static_cast<Out*>(to)->samples = std::make_unique_for_overwrite<short[]>(info.total_samples * info.channels);
  };
  const auto write = [](const FLAC__StreamDecoder*, const FLAC__Frame* block, const FLAC__int32* const* planes,
                        void* to) {
    auto& [samples, frames] = *static_cast<Out*>(to);
    const std::size_t channels = block->header.channels;
    for (std::size_t c = 0; c < channels; ++c) {
      short* const first = &samples[frames * channels + c];
      for (std::size_t i = 0; i < block->header.blocksize; ++i) first[i * channels] = static_cast<short>(planes[c][i]);
    }
    frames += block->header.blocksize;
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
  };
  FLAC__StreamDecoder* decoder = FLAC__stream_decoder_new();
  FLAC__stream_decoder_init_file(
      decoder, path.c_str(), write, begin, [](auto...) {}, &out);
  FLAC__stream_decoder_process_until_end_of_stream(decoder);
  FLAC__stream_decoder_delete(decoder);
  return out.frames;
}

Frame bare_vorbis(const std::string& path) {
  OggVorbis_File file;
  ov_fopen(path.c_str(), &file);
  const int channels = ov_info(&file, -1)->channels;
  const auto samples = std::make_unique_for_overwrite<float[]>(ov_pcm_total(&file, -1) * channels);
  Frame frames = 0;
  float** planes = nullptr;
  for (long count = 0; (count = ov_read_float(&file, &planes, 4096, nullptr)) > 0; frames += count) {
    for (int c = 0; c < channels; ++c) {
      for (long i = 0; i < count; ++i) samples[(frames + i) * channels + c] = planes[c][i];
    }
  }
  // Keeps the copy from being optimised away.
  [[maybe_unused]] const volatile float last = samples[frames * channels - 1];
  ov_clear(&file);
  return frames;
}

Frame bare_opus(const std::string& path) {
  OggOpusFile* file = op_open_file(path.c_str(), nullptr);
  const int channels = op_channel_count(file, -1);
  const Frame total = op_pcm_total(file, -1);
  const auto samples = std::make_unique_for_overwrite<float[]>(total * channels);
  Frame frames = 0;
  for (int count = 1; frames < total && count > 0; frames += count) {
    count = op_read_float(file, &samples[frames * channels], static_cast<int>((total - frames) * channels), nullptr);
  }
  op_free(file);
  return frames;
}

Frame bare_mp3(const std::string& path) {
  mpg123_handle* file = mpg123_new(nullptr, nullptr);
  mpg123_param(file, MPG123_ADD_FLAGS, MPG123_FORCE_FLOAT, 0);
  mpg123_open(file, path.c_str());
  int channels = 0;
  mpg123_getformat(file, nullptr, &channels, nullptr);
  const std::size_t count = mpg123_length(file) * channels;
  const auto samples = std::make_unique_for_overwrite<float[]>(count);
  std::size_t bytes = 0;
  mpg123_read(file, samples.get(), count * sizeof(float), &bytes);
  mpg123_delete(file);
  return static_cast<Frame>(bytes / sizeof(float) / channels);
}

Frame bare_module(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  openmpt::module module(file);
  const auto frames = static_cast<std::size_t>(module.get_duration_seconds() * 48'000);
  const auto samples = std::make_unique_for_overwrite<float[]>(2 * frames);
  return static_cast<Frame>(module.read_interleaved_stereo(48'000, frames, samples.get()));
}

void race(Engine& engine, const char* format, const std::string& path, Frame (*bare)(const std::string&)) {
  const Sound sound = engine.load(path, {.hold = Hold::kDecoded}).value();
  const ClipInfo info = engine.info(sound).value();
  engine.unload(sound);
  if (std::abs(bare(path) - info.frames) > info.frames / 50) throw std::runtime_error(path + ": the lengths differ");
  const auto load = [&] { engine.unload(engine.load(path, {.hold = Hold::kDecoded}).value()); };
  const std::vector<double> best =
      best_of(info.length().count() < 1 ? 200 : 15,
              {[&] { return cpu_seconds_of(load); }, [&] { return cpu_seconds_of([&] { bare(path); }); }});
  fmt::print("| {} | {:.1f} s | {:.3f} | {:.3f} | {:.2f} | 1.10 |\n", format, info.length().count(), best[0] * 1e3,
             best[1] * 1e3, best[0] / best[1]);
}

void preload(AudioFiles& files) {
  const std::string effect = files.make("effect.ogg", 1);
  std::vector<std::string> paths(1000);
  for (std::string& path : paths) path = files.copy(effect);
  double cores = 0;
  const auto one_by_one = [&] {
    Engine engine({.output = Output::kOffline});
    const double start = wall_seconds();
    for (const std::string& path : paths) engine.load(path).value();
    return wall_seconds() - start;
  };
  const auto as_a_tag = [&] {
    Engine engine({.output = Output::kOffline});
    const double start = wall_seconds();
    const double cpu = process_seconds();
    const Tag level = engine.tag("level");
    for (const std::string& path : paths) engine.add_to_tag(level, engine.declare(path));
    engine.preload(level);
    while (engine.progress(level).ready < std::ssize(paths)) std::this_thread::sleep_for(std::chrono::milliseconds(4));
    const double taken = wall_seconds() - start;
    cores = std::max(cores, (process_seconds() - cpu) / taken);
    return taken;
  };
  // What the machine has to give at the moment: the same files on a plain thread per core, with nothing kept.
  const unsigned threads = std::thread::hardware_concurrency();
  const auto bare_threads = [&] {
    const double start = wall_seconds();
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> workers(threads);
    for (std::jthread& worker : workers) {
      worker = std::jthread([&] {
        for (std::size_t i = next++; i < paths.size(); i = next++) bare_vorbis(paths[i]);
      });
    }
    workers.clear();
    return wall_seconds() - start;
  };
  const std::vector<double> best = best_of(3, {one_by_one, as_a_tag, bare_threads});
  fmt::print(
      "\n| 1,000 Vorbis files of 1 s | One by one | Preloaded | Bare library on {0} threads | Cores busy (target {0}) "
      "|\n",
      threads);
  fmt::print("|---|---|---|---|---|\n| Wall time | {:.2f} s | {:.2f} s | {:.2f} s | {:.2f} |\n", best[0], best[1],
             best[2], cores);
}

}  // namespace
}  // namespace sori::bench

int main() {
  using namespace sori::bench;
  AudioFiles files;
  sori::Engine engine({.output = sori::Output::kOffline});
  fmt::print("| Load and free | Length | Sori, ms | Bare library, ms | Ratio | Target |\n|---|---|---|---|---|---|\n");
  for (const double seconds : {0.5, 20.0}) {
    race(engine, "WAV", files.make("a.wav", seconds), bare_wav);
    race(engine, "FLAC", files.make("a.flac", seconds), bare_flac);
    race(engine, "Vorbis", files.make("a.ogg", seconds), bare_vorbis);
    race(engine, "Opus", files.make("a.opus", seconds), bare_opus);
    race(engine, "MP3", files.make("a.mp3", seconds), bare_mp3);
  }
  race(engine, "Module", MODULE_FILE, bare_module);
  preload(files);
}
