#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <string>
#include <vector>

#include "sori/decoder.hpp"
#include "sori/file_system.hpp"
#include "sori/log.hpp"
#include "sori/units.hpp"

namespace sori {

class Backend;

inline constexpr int kMinEngineRate = 8'000;
inline constexpr int kMaxEngineRate = 192'000;
inline constexpr int kMaxVoices = 1 << 20;

/// Where an engine's mix goes.
enum class Output {
  kDevice,   ///< To a sound device. While there is none, the engine runs silently.
  kNone,     ///< Nowhere. Time still runs.
  kManual,   ///< To the host, which calls Engine::render in real time. That call never waits.
  kOffline,  ///< The same at any speed: render waits for loads and streams, so the same calls give the same bits.
};

/// How to make an engine. A value out of range is logged and replaced by the default.
struct Config {
  Output output = Output::kDevice;
  /// The rate that the engine mixes at, and counts its frames in.
  int rate = 48'000;
  /// 1 to 8 output channels. 0 follows the device, and is stereo without one.
  int channels = 0;

  /// How many voices are mixed at once, and how many are alive at once.
  int max_heard = 256;
  int max_voices = 16'384;
  /// How many commands may wait for the audio thread, and how many may wait for their frame.
  int max_queued = 262'144;
  int max_scheduled = 65'536;
  /// Seeds everything random.
  std::uint64_t seed = 1;

  /// The id of the output to use. Empty follows the system's default.
  std::string device;
  /// The device buffer to ask for.
  Seconds latency{0.02};
  /// What talks to the devices. Empty means cubeb.
  std::shared_ptr<Backend> backend;
  /// Whether the output fades out while the game reports that it has lost focus.
  bool mute_on_focus_loss = true;

  /// Empty means the operating system's files.
  std::shared_ptr<FileSystem> files;
  /// The game's own formats, tried before the built-in ones.
  std::vector<Codec> codecs;
  /// Where clips and stream buffers are allocated. It must be thread-safe and outlive the engine.
  std::pmr::memory_resource* memory = nullptr;
  /// Above this many bytes of clips, the least recently played idle ones are dropped until they are next needed.
  /// 0 means no budget.
  std::size_t memory_budget = 0;

  /// Empty writes warnings and errors to standard error.
  LogCallback log;

  /// Keeps all that reaches the mixer, for Engine::save_recording.
  bool record = false;
};

}  // namespace sori
