#include "support/openal.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace sori::bench {

const std::vector<OpenAl>& OpenAl::all() {
  static const std::vector<OpenAl> libraries = [] {
    // Near-field control, which Debian turns on, doubles the cost of the ambisonic bus.
    const auto settings = std::filesystem::read_symlink("/proc/self/exe").parent_path() / "alsoft.conf";
    std::ofstream(settings) << "[general]\nhrtf-mode = ambi3\n[decoder]\nnfc = false\n";
    setenv("ALSOFT_CONF", settings.c_str(), 1);
    setenv("ALSOFT_DRIVERS", "null", 1);
    std::vector<OpenAl> found;
    for (const char* path : {"libopenal.so.1", static_cast<const char*>(std::getenv("SORI_BENCH_OPENAL"))}) {
      if (path == nullptr) continue;
      // A namespace each, since the builds share a name and may need different C++ libraries.
      void* const library = dlmopen(LM_ID_NEWLM, path, RTLD_NOW);
      if (library == nullptr) throw std::runtime_error(dlerror());
      found.push_back(OpenAl(library));
    }
    return found;
  }();
  return libraries;
}

OpenAl::OpenAl(void* library) : library_(library) {
  const OpenAlPlayer player(*this, {.voices = 0});
  const std::string text = SORI_AL(*this, alGetString)(AL_VERSION);
  version_ = text.substr(text.rfind(' ') + 1);
}

void* OpenAl::find(const char* name) const {
  void* const function =
      reinterpret_cast<decltype(&alcGetProcAddress)>(dlsym(library_, "alcGetProcAddress"))(nullptr, name);
  if (function == nullptr) throw std::runtime_error(fmt::format("OpenAL has no {}", name));
  return function;
}

OpenAlPlayer::OpenAlPlayer(const OpenAl& library, const Workload& scene, std::vector<ALCint> attributes,
                           const std::string& resampler)
    : Player(scene),
      al(library),
      device_(SORI_AL(al, alcLoopbackOpenDeviceSOFT)(nullptr)),
      render_(SORI_AL(al, alcRenderSamplesSOFT)),
      play_(SORI_AL(al, alSourcePlay)),
      select_(SORI_AL(al, alcMakeContextCurrent)),
      pull_frames_(scene.pull_frames) {
  attributes.insert(
      attributes.end(),
      {ALC_FORMAT_CHANNELS_SOFT, scene.outputs == 8 ? ALC_7POINT1_SOFT : ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT,
       ALC_FLOAT_SOFT, ALC_FREQUENCY, kRate, ALC_MONO_SOURCES, std::max(scene.voices, 1024), 0});
  context_ = SORI_AL(al, alcCreateContext)(device_, attributes.data());
  select();
  const std::vector<Clip> clips = scene.clips();
  for (const Clip& clip : clips) {
    const bool mono = clip.format.channels == 1;
    const ALenum format = clip.floats.empty() ? (mono ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16)
                                              : (mono ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32);
    const auto bytes =
        clip.floats.empty() ? std::as_bytes(std::span(clip.samples)) : std::as_bytes(std::span(clip.floats));
    SORI_AL(al, alGenBuffers)(1, &buffers.emplace_back());
    SORI_AL(al, alBufferData)
    (buffers.back(), format, bytes.data(), static_cast<ALsizei>(bytes.size()), clip.format.rate);
  }
  const ALint sinc = find_resampler(resampler);
  for (const Workload::Part& part : scene.parts()) {
    ALuint& source = sources.emplace_back();
    SORI_AL(al, alGenSources)(1, &source);
    SORI_AL(al, alSourcei)(source, AL_BUFFER, static_cast<ALint>(buffers[part.clip]));
    SORI_AL(al, alSourcei)(source, AL_LOOPING, scene.shot_seconds == 0 ? AL_TRUE : AL_FALSE);
    SORI_AL(al, alSourcei)(source, AL_SOURCE_RESAMPLER_SOFT, sinc);
    SORI_AL(al, alSourcef)(source, AL_GAIN, part.volume);
    SORI_AL(al, alSourcef)(source, AL_PITCH, part.pitch);
    SORI_AL(al, alSource3f)(source, AL_POSITION, part.pan, 0, -std::sqrt(1 - part.pan * part.pan));
    const Clip& clip = clips[part.clip];
    SORI_AL(al, alSourcei)(source, AL_SAMPLE_OFFSET, static_cast<ALint>(part.from * clip.seconds() * clip.format.rate));
    SORI_AL(al, alSourcePlay)(source);
  }
  if (SORI_AL(al, alGetError)() != AL_NO_ERROR) throw std::runtime_error("OpenAL refused the scene");
}

OpenAlPlayer::~OpenAlPlayer() {
  select();
  SORI_AL(al, alDeleteSources)(static_cast<ALsizei>(sources.size()), sources.data());
  SORI_AL(al, alDeleteBuffers)(static_cast<ALsizei>(buffers.size()), buffers.data());
  SORI_AL(al, alcMakeContextCurrent)(nullptr);
  SORI_AL(al, alcDestroyContext)(context_);
  SORI_AL(al, alcCloseDevice)(device_);
}

void OpenAlPlayer::pull() {
  select();
  pull_with([&](int voice) { play_(sources[voice]); },
            [&](std::span<float> out) { render_(device_, out.data(), pull_frames_); });
}

void OpenAlPlayer::select() const { select_(context_); }

// Where a version has a "(fast)" form of the resampler, that is the one to beat.
ALint OpenAlPlayer::find_resampler(const std::string& name) const {
  for (const std::string& wanted : {name + " (fast)", name}) {
    for (ALint i = 0; i < SORI_AL(al, alGetInteger)(AL_NUM_RESAMPLERS_SOFT); ++i) {
      if (SORI_AL(al, alGetStringiSOFT)(AL_RESAMPLER_NAME_SOFT, i) == wanted) return i;
    }
  }
  throw std::runtime_error("OpenAL has no resampler named " + name);
}

}  // namespace sori::bench
