#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "sori/export.h"
#include "sori/host_clock.hpp"
#include "sori/result.hpp"
#include "sori/units.hpp"

namespace sori {

/// An output, such as a pair of headphones.
struct DeviceInfo {
  /// The same whenever this output is there, so a game can save it. Never empty.
  std::string id;
  /// What to show to the player.
  std::string name;
  /// The format that it takes without converting. 0 means that any will do.
  int rate = 0;
  int channels = 0;
  bool is_default = false;

  bool operator==(const DeviceInfo&) const = default;
};

/// The stream that an engine wants: interleaved floats, with the channels in WAV order.
struct StreamRequest {
  std::string device;
  int rate = 0;
  int channels = 0;
  /// About how much audio to keep in the device's buffer.
  Seconds latency{0};

  bool operator==(const StreamRequest&) const = default;
};

/// The engine's end of a stream.
class SORI_API StreamSource {
 public:
  /// Fills `out` with any number of whole frames. `heard_at` is when the first of them will leave the speaker, as
  /// well as the back end knows: the engine filters out jitter. It never locks or allocates. One thread at a time.
  virtual void render(std::span<float> out, HostTime heard_at) = 0;
  /// Says that the stream has died. The engine destroys it, and opens another. Any thread.
  virtual void fail() = 0;

 protected:
  ~StreamSource() = default;
};

/// The back end's end of a stream. Once its destructor has returned, the source must not be called again.
class SORI_API DeviceStream {
 public:
  virtual ~DeviceStream() = default;

  /// If the system can move a stream by itself, the id of the output that this one is on now.
  virtual std::string current_device() { return {}; }
};

/// What talks to the devices, for one engine. Choosing, recovery, resampling and fades are the engine's work.
/// All but clock() is called on one of the engine's workers, and may block. One stream is open at a time.
class SORI_API Backend {
 public:
  virtual ~Backend() = default;

  /// The outputs that are there now. It is asked a few times a second, which is how changes are noticed.
  virtual std::vector<DeviceInfo> devices() = 0;
  /// Opens a stream and starts it. An error gives the cause alone; Sori adds the output's name.
  virtual Result<std::unique_ptr<DeviceStream>> open(const StreamRequest& request, StreamSource& source) = 0;
  /// The clock that `heard_at` is on. It must live as long as the back end.
  virtual HostClock& clock() { return steady_host_clock(); }
};

}  // namespace sori
