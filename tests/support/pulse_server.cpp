#include "support/pulse_server.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <stdexcept>

// libpulse loses 88 bytes when a stream closes while a timing request of its own is unanswered.
extern "C" const char* __lsan_default_suppressions() { return "leak:pa_xmalloc"; }
// It also hands its mutexes between threads through atomics that ThreadSanitizer cannot see.
// Its connections also pass packets to each other through a lock-free list, which ThreadSanitizer cannot see.
extern "C" const char* __tsan_default_suppressions() { return "race:pa_mutex_lock\nrace:pa_iochannel_"; }

namespace sori::test {
namespace {

std::string pactl(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "pactl");
  const std::optional<std::string> output = ChildProcess(arguments).finish();
  if (!output) throw std::runtime_error("pactl " + arguments[1] + " failed");
  return *output;
}

// With rewinds, a null sink's positions are off by over a second.
std::string null_sink_arguments(const std::string& id, int rate, int channels) {
  constexpr std::array kSpeakers = {"front-left", "front-right", "front-center", "lfe", "side-left", "side-right"};
  std::string map = channels == 1 ? "mono" : kSpeakers[0];
  for (int i = 1; i < channels; ++i) map += std::string(",") + kSpeakers.at(i);
  return fmt::format(
      "sink_name={0} sink_properties=device.description=Output_{0} rate={1} channels={2} channel_map={3} "
      "format=float32le norewinds=1",
      id, rate, channels, map);
}

}  // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  pid_ = fork();
  if (pid_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ends[1], STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    execvp(words[0], words.data());
    _exit(127);
  }
  close(ends[1]);
  output_ = ends[0];
}

ChildProcess::~ChildProcess() {
  signal(SIGKILL);
  if (pid_ > 0) waitpid(pid_, nullptr, 0);
  close(output_);
}

void ChildProcess::signal(int number) const {
  if (pid_ > 0) ::kill(pid_, number);
}

std::string ChildProcess::read() const {
  std::array<char, 1 << 16> buffer;
  for (;;) {
    const ssize_t count = ::read(output_, buffer.data(), buffer.size());
    if (count >= 0) return {buffer.data(), static_cast<std::size_t>(count)};
    if (errno != EINTR) return {};
  }
}

std::optional<std::string> ChildProcess::finish() {
  std::string output;
  for (std::string part = read(); !part.empty(); part = read()) output += part;
  int status = -1;
  if (pid_ > 0) waitpid(pid_, &status, 0);
  pid_ = -1;
  return status == 0 ? std::optional(output) : std::nullopt;
}

bool PulseServer::is_installed() {
  return ChildProcess({"pulseaudio", "--version"}).finish() && ChildProcess({"parec", "--version"}).finish();
}

PulseServer::PulseServer() {
  for (const char* name : {"HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"}) set_variable(name, folder_ / "");
  for (const char* name : {"DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"}) {
    set_variable(name, "unix:path=" + folder_ / "none");
  }
  set_variable("PULSE_SERVER", "unix:" + folder_ / "socket");
  set_variable("PULSE_CLIENTCONFIG", folder_.write("client.conf", "autospawn = no\n"));
  set_variable("LSAN_OPTIONS", "suppressions=" + folder_.write("leaks.txt", __lsan_default_suppressions()));
  set_variable("SORI_AUDIO", "on");
  // These are what cubeb falls back on: JACK, sndio and ALSA.
  set_variable("JACK_NO_START_SERVER", "1");
  set_variable("JACK_DEFAULT_SERVER", fmt::format("sori-none-{}", getpid()));
  set_variable("AUDIODEVICE", "none");
  set_variable("ALSA_CONFIG_PATH", folder_.write("alsa.conf", ""));
  start();
}

PulseServer::~PulseServer() {
  kill();
  for (const auto& [name, value] : saved_variables_) {
    value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
  }
}

void PulseServer::set_variable(const std::string& name, const std::string& value) {
  const char* old = std::getenv(name.c_str());
  saved_variables_[name] = old ? std::optional<std::string>(old) : std::nullopt;
  setenv(name.c_str(), value.c_str(), 1);
}

void PulseServer::start() {
  modules_ = {{"a", "0"}};
  process_.emplace(std::vector<std::string>{
      "pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--realtime=no",
      "--high-priority=no", "--disable-shm=yes", "-L", "module-null-sink " + null_sink_arguments("a", 48'000, 2), "-L",
      "module-native-protocol-unix auth-anonymous=1 socket=" + folder_ / "socket"});
  if (!eventually([] { return ChildProcess({"pactl", "info"}).finish().has_value(); })) {
    throw std::runtime_error("pulseaudio did not start");
  }
}

void PulseServer::set_frozen(bool frozen) { process_->signal(frozen ? SIGSTOP : SIGCONT); }

void PulseServer::add_output(const std::string& id, int rate, int channels) {
  const std::string index = pactl({"load-module", "module-null-sink", null_sink_arguments(id, rate, channels)});
  modules_[id] = index.substr(0, index.find('\n'));
}

void PulseServer::remove_output(const std::string& id) { pactl({"unload-module", modules_.at(id)}); }

void PulseServer::set_default(const std::string& id) { pactl({"set-default-sink", id}); }

int PulseServer::streams() const {
  return static_cast<int>(std::ranges::count(pactl({"list", "short", "sink-inputs"}), '\n'));
}

PulseRecorder::PulseRecorder(const std::string& output, int rate, int channels)
    : process_({"parec", "--device=" + output + ".monitor", "--format=float32le", fmt::format("--rate={}", rate),
                fmt::format("--channels={}", channels), "--no-remap", "--latency-msec=10"}),
      frame_bytes_(channels * sizeof(float)),
      reader_([this] {
        for (std::string part = process_.read(); !part.empty(); part = process_.read()) {
          const HostTime now = HostTime::clock::now();
          const std::scoped_lock lock(mutex_);
          arrivals_.push_back({now, static_cast<Frame>(bytes_.size() / frame_bytes_)});
          bytes_ += part;
        }
      }) {
  eventually([this] { return !arrivals().empty(); });
}

PulseRecorder::~PulseRecorder() {
  process_.signal(SIGKILL);
  reader_.join();
}

std::vector<float> PulseRecorder::samples() const {
  const std::scoped_lock lock(mutex_);
  std::vector<float> samples((bytes_.size() - bytes_.size() % frame_bytes_) / sizeof(float));
  if (!samples.empty()) std::memcpy(samples.data(), bytes_.data(), samples.size() * sizeof(float));
  return samples;
}

std::vector<PulseRecorder::Arrival> PulseRecorder::arrivals() const {
  const std::scoped_lock lock(mutex_);
  return arrivals_;
}

}  // namespace sori::test
