#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "sori/units.hpp"
#include "support/eventually.hpp"
#include "support/temp_dir.hpp"

namespace sori::test {

/// A program that ends with this object, or with this process.
class ChildProcess {
 public:
  explicit ChildProcess(const std::vector<std::string>& command);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  /// Waits for some of its standard output. Empty at the end.
  std::string read() const;
  /// Waits for its end. All its output, if it succeeded.
  std::optional<std::string> finish();
  void signal(int number) const;

 private:
  int pid_ = -1;
  int output_ = -1;
};

/// A PulseAudio server of this process's own, whose outputs go nowhere. While the object lives, this process and its
/// children can reach no other sound system, even when the server is stopped. Make it before any engine.
class PulseServer {
 public:
  /// Skip the test if not.
  static bool is_installed();

  /// Starts with one output, "a", which is stereo at 48 kHz.
  PulseServer();
  ~PulseServer();
  PulseServer(const PulseServer&) = delete;
  PulseServer& operator=(const PulseServer&) = delete;

  /// Returns once it answers.
  void start();
  /// Ends it without warning, as a crash would.
  void kill() { process_.reset(); }
  /// A frozen server keeps its connections, and does nothing.
  void set_frozen(bool frozen);

  void add_output(const std::string& id, int rate = 48'000, int channels = 2);
  void remove_output(const std::string& id);
  void set_default(const std::string& id);
  /// How many streams are playing.
  int streams() const;

 private:
  void set_variable(const std::string& name, const std::string& value);

  TempDir folder_;
  std::map<std::string, std::optional<std::string>> saved_variables_;
  std::map<std::string, std::string> modules_;
  std::optional<ChildProcess> process_;
};

/// Records what an output of the PulseServer plays, from when it is made.
class PulseRecorder {
 public:
  /// When a run of frames, from `frame` on, came from the server.
  struct Arrival {
    HostTime time;
    Frame frame;
  };

  explicit PulseRecorder(const std::string& output, int rate = 48'000, int channels = 2);
  ~PulseRecorder();

  /// Interleaved.
  std::vector<float> samples() const;
  std::vector<Arrival> arrivals() const;

 private:
  ChildProcess process_;
  mutable std::mutex mutex_;
  std::string bytes_;
  std::vector<Arrival> arrivals_;
  std::size_t frame_bytes_;
  std::thread reader_;
};

}  // namespace sori::test
