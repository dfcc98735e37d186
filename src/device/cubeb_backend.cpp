#include "device/cubeb_backend.hpp"

#ifndef SORI_WITH_CUBEB

std::shared_ptr<sori::Backend> sori::make_cubeb_backend() { return nullptr; }

#else

#include <cubeb/cubeb.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "device/queue_gauge.hpp"

#ifdef _WIN32
#define NOMINMAX
#include <objbase.h>
#endif

// Some builds of cubeb abort on calls that race with a dying sound server. So this file never asks for a stream's
// latency, never registers for changes of the device list, and never uses a context again once a call on it has failed.

namespace sori {
namespace {

using CubebContext = std::shared_ptr<cubeb>;

constexpr std::array<cubeb_channel_layout, kMaxChannels> kCubebLayouts = {
    CUBEB_LAYOUT_MONO, CUBEB_LAYOUT_STEREO,  CUBEB_LAYOUT_3F,       CUBEB_LAYOUT_QUAD,
    CUBEB_LAYOUT_3F2,  CUBEB_LAYOUT_3F2_LFE, CUBEB_LAYOUT_3F3R_LFE, CUBEB_LAYOUT_3F4_LFE};

/// Callbacks this soon after the first only fill the buffer of a device that has yet to start.
constexpr Seconds kPrefillTime{0.002};
/// How long a sound server that has gone is waited for, before taking the hardware that it will want back.
constexpr Seconds kServerGrace{10};

const char* describe_cubeb_error(int code) {
  switch (code) {
    case CUBEB_ERROR_INVALID_FORMAT:
      return "it does not take this rate or number of channels";
    case CUBEB_ERROR_DEVICE_UNAVAILABLE:
      return "it is in use or has gone";
    default:
      return "the system refused the stream";
  }
}

/// Null unless the system has a default output.
CubebContext connect_to_cubeb() {
#ifdef _WIN32
  [[maybe_unused]] thread_local const HRESULT com = CoInitializeEx(nullptr, COINIT_MULTITHREADED);
#endif
  cubeb* raw = nullptr;
  if (cubeb_init(&raw, "Sori", nullptr) != CUBEB_OK) return nullptr;
  CubebContext context(raw, cubeb_destroy);
  // Listing a PulseAudio server that has no default output crashes if its first one arrives meanwhile.
  std::uint32_t rate = 0;
  return cubeb_get_preferred_sample_rate(raw, &rate) == CUBEB_ERROR ? nullptr : context;
}

/// The outputs that a context has now.
class CubebOutputs {
 public:
  explicit CubebOutputs(CubebContext context) : context_(std::move(context)) {
    listed_ = context_ && cubeb_enumerate_devices(context_.get(), CUBEB_DEVICE_TYPE_OUTPUT, &collection_) == CUBEB_OK;
  }
  ~CubebOutputs() {
    if (listed_) cubeb_device_collection_destroy(context_.get(), &collection_);
  }
  CubebOutputs(const CubebOutputs&) = delete;
  CubebOutputs& operator=(const CubebOutputs&) = delete;

  std::vector<DeviceInfo> usable() const {
    std::vector<DeviceInfo> devices;
    for (const cubeb_device_info& info : all()) {
      const bool is_default = (info.preferred & CUBEB_DEVICE_PREF_MULTIMEDIA) != 0;
      // Jack detection can be wrong, so the output that the system itself plays on always counts.
      if (!info.device_id || (info.state != CUBEB_DEVICE_STATE_ENABLED && !is_default)) continue;
      // ALSA's plug-in layer claims thousands of channels, whatever is behind it.
      const int channels = info.max_channels > 64 ? 0 : static_cast<int>(info.max_channels);
      devices.push_back({info.device_id, info.friendly_name ? info.friendly_name : info.device_id,
                         static_cast<int>(info.default_rate), channels, is_default});
    }
    return devices;
  }

  const cubeb_device_info* find(std::string_view id) const {
    for (const cubeb_device_info& info : all()) {
      if (info.device_id && info.device_id == id) return &info;
    }
    return nullptr;
  }

 private:
  std::span<const cubeb_device_info> all() const { return {collection_.device, listed_ ? collection_.count : 0}; }

  CubebContext context_;
  cubeb_device_collection collection_{};
  bool listed_ = false;
};

class CubebStream final : public DeviceStream {
 public:
  CubebStream(CubebContext context, StreamRequest request, StreamSource& source)
      : context_(std::move(context)), request_(std::move(request)), source_(source) {}

  ~CubebStream() override {
    if (!stream_) return;
    cubeb_stream_stop(stream_);
    cubeb_stream_destroy(stream_);
  }

  int start(cubeb_devid device) {
    if (std::string_view(cubeb_get_backend_id(context_.get())).starts_with("pulse")) gauge_.emplace();
    cubeb_stream_params params{CUBEB_SAMPLE_FLOAT32NE, static_cast<std::uint32_t>(request_.rate),
                               static_cast<std::uint32_t>(request_.channels), kCubebLayouts[request_.channels - 1],
                               CUBEB_STREAM_PREF_NONE};
    const auto frames = static_cast<std::uint32_t>(request_.latency.count() * request_.rate);
    cubeb_stream* stream = nullptr;
    const int code = cubeb_stream_init(context_.get(), &stream, "Game audio", nullptr, nullptr, device, &params, frames,
                                       on_data, on_state, this);
    if (code != CUBEB_OK) return code;
    stream_ = stream;
    return cubeb_stream_start(stream);
  }

  std::string current_device() override {
    cubeb_device* device = nullptr;
    if (cubeb_stream_get_current_device(stream_, &device) != CUBEB_OK) return {};
    std::string id = device->output_name ? device->output_name : "";
    cubeb_stream_device_destroy(stream_, device);
    return id;
  }

 private:
  static long on_data(cubeb_stream* stream, void* self, const void* /*input*/, void* out, long frames) {
    static_cast<CubebStream*>(self)->fill(stream, static_cast<float*>(out), static_cast<std::size_t>(frames));
    return frames;
  }

  static void on_state(cubeb_stream* /*stream*/, void* self, cubeb_state state) {
    if (state == CUBEB_STATE_ERROR) static_cast<CubebStream*>(self)->source_.fail();
  }

  void fill(cubeb_stream* stream, float* samples, std::size_t frames) {
    const std::span out(samples, frames * request_.channels);
    const HostTime now = HostTime::clock::now();
    if (!first_call_) first_call_ = now;
    if (now - *first_call_ < kPrefillTime) {
      // A device may take any time to start on these frames, so when they are heard cannot be told.
      std::ranges::fill(out, 0.0F);
    } else {
      source_.render(out, after(now, queued(stream, frames)));
    }
    written_ += frames;
  }

  Seconds queued(cubeb_stream* stream, std::size_t frames) {
    std::uint64_t played = 0;
    if (cubeb_stream_get_position(stream, &played) != CUBEB_OK) return request_.latency;
    // The position runs on past what was written while a server stalls.
    const Seconds reported(static_cast<double>(written_ - std::min(played, written_)) / request_.rate);
    return gauge_ ? gauge_->queued(reported, Seconds(static_cast<double>(frames) / request_.rate)) : reported;
  }

  CubebContext context_;
  StreamRequest request_;
  StreamSource& source_;
  cubeb_stream* stream_ = nullptr;
  std::optional<HostTime> first_call_;
  std::uint64_t written_ = 0;
  std::optional<QueueGauge> gauge_;
};

class CubebBackend final : public Backend {
 public:
  std::vector<DeviceInfo> devices() override {
    // Listing ALSA's one output opens it, which fails while our own stream has it.
    const bool has_stream = context_.use_count() > 1;
    if (has_stream && on_alsa()) return devices_;

    devices_ = CubebOutputs(context_).usable();
    if (devices_.empty()) {
      reconnect();
      devices_ = CubebOutputs(context_).usable();
    }
    if (devices_.empty()) {
      context_ = nullptr;
    } else if (!on_alsa()) {
      server_seen_ = HostTime::clock::now();
    }
    return devices_;
  }

  Result<std::unique_ptr<DeviceStream> > open(const StreamRequest& request, StreamSource& source) override {
    if (!context_) reconnect();
    const CubebOutputs outputs(context_);
    const cubeb_device_info* device = outputs.find(request.device);
    auto stream = std::make_unique<CubebStream>(context_, request, source);
    const int code = device ? stream->start(device->devid) : CUBEB_ERROR_DEVICE_UNAVAILABLE;
    if (code == CUBEB_OK) return stream;
    context_ = nullptr;
    return fail(describe_cubeb_error(code));
  }

 private:
  bool on_alsa() const { return context_ && std::string_view(cubeb_get_backend_id(context_.get())) == "alsa"; }

  /// cubeb falls back on ALSA when it finds no sound server.
  void reconnect() {
    context_ = connect_to_cubeb();
    // ALSA may have reached a server that came up just after cubeb looked for it.
    if (on_alsa()) context_ = connect_to_cubeb();
    if (on_alsa() && server_seen_ && HostTime::clock::now() - *server_seen_ < kServerGrace) context_ = nullptr;
  }

  CubebContext context_;
  std::vector<DeviceInfo> devices_;
  std::optional<HostTime> server_seen_;
};

}  // namespace

std::shared_ptr<Backend> make_cubeb_backend() { return std::make_shared<CubebBackend>(); }

}  // namespace sori

#endif
