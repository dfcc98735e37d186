// Plays through SDL2 instead of cubeb, which shows all that a port has to supply. Usage: sdl_output FILE
#include <SDL.h>

#include <bit>
#include <cstdio>
#include <sori/sori.hpp>

namespace {

class SdlStream final : public sori::DeviceStream {
 public:
  SdlStream(const sori::StreamRequest& request, sori::StreamSource& source) : source_(source) {
    // One buffer plays while the next is filled.
    const unsigned frames = std::bit_ceil(static_cast<unsigned>(request.latency.count() * request.rate / 2));
    delay_ = sori::Seconds(1.0 * frames / request.rate);
    SDL_AudioSpec spec{};
    spec.freq = request.rate;
    spec.format = AUDIO_F32SYS;
    spec.channels = static_cast<Uint8>(request.channels);
    spec.samples = static_cast<Uint16>(SDL_min(frames, 32768U));
    spec.callback = fill;
    spec.userdata = this;
    device_ = SDL_OpenAudioDevice(request.device == "default" ? nullptr : request.device.c_str(), 0, &spec, nullptr, 0);
    if (is_open()) SDL_PauseAudioDevice(device_, 0);
  }
  ~SdlStream() override { SDL_CloseAudioDevice(device_); }

  bool is_open() const { return device_ != 0; }

 private:
  // SDL does not tell when frames are heard, so this is a guess. Sori smooths it, and calibration covers the rest.
  static void fill(void* stream, Uint8* bytes, int size) {
    const auto& self = *static_cast<SdlStream*>(stream);
    self.source_.render({reinterpret_cast<float*>(bytes), size / sizeof(float)},
                        sori::after(std::chrono::steady_clock::now(), self.delay_));
  }

  sori::StreamSource& source_;
  sori::Seconds delay_;
  SDL_AudioDeviceID device_;
};

class SdlBackend final : public sori::Backend {
 public:
  std::vector<sori::DeviceInfo> devices() override {
    std::vector<sori::DeviceInfo> outputs = {{.id = "default", .name = "System default", .is_default = true}};
    for (int i = 0, count = SDL_GetNumAudioDevices(0); i < count; ++i) {
      if (const char* name = SDL_GetAudioDeviceName(i, 0)) outputs.push_back({.id = name, .name = name});
    }
    return outputs;
  }

  sori::Result<std::unique_ptr<sori::DeviceStream>> open(const sori::StreamRequest& request,
                                                         sori::StreamSource& source) override {
    auto stream = std::make_unique<SdlStream>(request, source);
    if (!stream->is_open()) return sori::fail(SDL_GetError());
    return stream;
  }
};

int play(const char* path) {
  sori::Engine audio({.backend = std::make_shared<SdlBackend>()});
  const sori::Result<sori::Sound> sound = audio.load(path);
  if (!sound) {
    std::fprintf(stderr, "%s\n", sound.error().message.c_str());
    return 1;
  }
  const sori::Voice voice = audio.play(*sound);
  while (audio.state(voice) != sori::VoiceState::kStopped && !SDL_QuitRequested()) SDL_Delay(20);
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: sdl_output FILE\n", stderr);
    return 2;
  }
  if (SDL_Init(SDL_INIT_AUDIO) != 0) std::fprintf(stderr, "SDL has no audio: %s\n", SDL_GetError());
  const int status = play(argv[1]);
  SDL_Quit();
  return status;
}
