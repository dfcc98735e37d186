#include "support/rig.hpp"

namespace sori::test {

Rig::Rig(Config config)
    : engine([&] {
        if (config.output == Output::kDevice) config.output = Output::kOffline;
        config.log = [this](LogLevel, std::string_view message) {
          const std::scoped_lock lock(log_mutex_);
          log_.emplace_back(message);
        };
        return std::move(config);
      }()) {}

Sound Rig::load(const Samples& samples, PcmFormat format, const LoadOptions& options) {
  const Result<Sound> sound = engine.load_pcm(samples, format, options);
  if (!sound) ADD_FAILURE() << sound.error().message;
  return sound.value_or(Sound{});
}

Samples Rig::run_frames(Frame frames) {
  Samples out(frames * engine.channels());
  engine.render(out);
  return out;
}

std::vector<Notification> Rig::notifications() {
  std::vector<Notification> all;
  while (auto next = engine.poll()) all.push_back(std::move(*next));
  return all;
}

std::vector<std::string> Rig::log() const {
  const std::scoped_lock lock(log_mutex_);
  return log_;
}

}  // namespace sori::test
