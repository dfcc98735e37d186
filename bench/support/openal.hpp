#pragma once

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>

#include <memory>
#include <string>
#include <vector>

#include "support/workload.hpp"

/// Calls an OpenAL function of one loaded library: `SORI_AL(library, alSourcePlay)(source)`.
#define SORI_AL(library, name) reinterpret_cast<decltype(&(name))>((library).find(#name))

namespace sori::bench {

/// One build of OpenAL Soft, loaded beside any others.
class OpenAl {
 public:
  /// The system's, and the one that the environment variable SORI_BENCH_OPENAL names, if it is set.
  static const std::vector<OpenAl>& all();

  void* find(const char* name) const;
  const std::string& version() const { return version_; }

 private:
  explicit OpenAl(void* library);

  void* library_;
  std::string version_;
};

/// OpenAL Soft playing a scene into a loopback device, with its 24-tap sinc unless another resampler is named.
class OpenAlPlayer : public Player {
 public:
  /// `attributes` are added to the context's.
  OpenAlPlayer(const OpenAl& library, const Workload& scene, std::vector<ALCint> attributes = {},
               const std::string& resampler = "23rd order Sinc");
  ~OpenAlPlayer() override;
  OpenAlPlayer(const OpenAlPlayer&) = delete;
  OpenAlPlayer& operator=(const OpenAlPlayer&) = delete;

  void pull() override;
  /// Makes this player's context the one that calls go to.
  void select() const;
  ALCdevice* device() const { return device_; }

  const OpenAl& al;
  std::vector<ALuint> buffers;
  std::vector<ALuint> sources;

 private:
  ALint find_resampler(const std::string& name) const;

  ALCdevice* device_;
  ALCcontext* context_;
  decltype(&alcRenderSamplesSOFT) render_;
  decltype(&alSourcePlay) play_;
  decltype(&alcMakeContextCurrent) select_;
  int pull_frames_;
};

}  // namespace sori::bench
