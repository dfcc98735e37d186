#pragma once

// Making an engine, and its output.

#include "sori/c/basics.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

typedef int32_t sori_output;
enum {
  SORI_OUTPUT_DEVICE = 0,  ///< A sound device. While there is none, the engine runs silently.
  SORI_OUTPUT_NONE = 1,    ///< Nowhere. Time still runs.
  SORI_OUTPUT_MANUAL = 2,  ///< The host, which calls sori_render in real time. That call never waits.
  SORI_OUTPUT_OFFLINE = 3  ///< The same at any speed: it waits for loads, so the same calls give the same bits.
};

typedef int32_t sori_log_level;
enum { SORI_LOG_INFO = 0, SORI_LOG_WARNING = 1, SORI_LOG_ERROR = 2 };

/// Called on the thread whose call went wrong or on a worker, never on the audio thread, and one call at a time. It may
/// call the engine. `message` lasts for the call.
typedef void (*sori_log_callback)(void* user, sori_log_level level, const char* message);

/// The game's own files. Several threads may call these at once, but never the audio thread, and one to a file.
typedef struct sori_files {
  /// Sets `*file` to anything that names the open file, and `*size` to its bytes. Returns 0 if it cannot be opened.
  sori_bool (*open)(void* user, const char* path, void** file, uint64_t* size);
  /// Reads up to `count` bytes from `offset` on, and returns how many: 0 at the end, and -1 on failure.
  int64_t (*read)(void* user, void* file, uint64_t offset, void* out, uint64_t count);
  /// May be null.
  void (*close)(void* user, void* file);
  void* user;
} sori_files;

/// A number that is out of range is logged and replaced by the default.
typedef struct sori_config {
  sori_stamp stamp;
  sori_output output;
  int32_t rate;                  ///< 48,000.
  int32_t channels;              ///< 1 to 8, or 0 for those of the device, which are 2 without one.
  int32_t max_heard;             ///< Voices mixed at once: 256.
  int32_t max_voices;            ///< Voices alive at once: 16,384.
  int32_t max_queued;            ///< Calls that may wait for the audio thread: 262,144.
  int32_t max_scheduled;         ///< Calls that may wait for their frame: 65,536.
  sori_bool mute_on_focus_loss;  ///< On.
  sori_bool record;              ///< Keeps all that reaches the mixer, for sori_save_recording.
  uint64_t seed;                 ///< Seeds everything random: 1.
  uint64_t memory_budget;        ///< Above this many bytes of clips, idle ones are dropped until needed. 0 is none.
  double latency;                ///< The device buffer to ask for: 0.02.
  const char* device;            ///< The id of an output. Null follows the system's default.
  sori_log_callback log;         ///< Null sends warnings and errors to standard error.
  void* log_user;
  sori_files files;  ///< For sounds, banks and all else that is read. With no callbacks, the operating system's.
} sori_config;
SORI_API sori_config sori_config_defaults(void);

/// Having no device is not a failure: the engine runs silently, and attaches when one appears.
SORI_API sori_engine* sori_create(const sori_config* config, char** error);
/// Fades out, and frees the engine and all that it has loaded. No other call on it may be under way, and no batch open.
/// No callback is called afterwards.
SORI_API void sori_destroy(sori_engine* engine);

/// With manual or offline output, fills `out` with interleaved audio; otherwise with silence. `sample_count` is frames
/// times channels. One thread at a time.
SORI_API void sori_render(sori_engine* engine, float* out, uint32_t sample_count);
SORI_API int32_t sori_rate(sori_engine* engine);
SORI_API int32_t sori_channels(sori_engine* engine);

/// Fades out, stops time and releases the device, until sori_unsuspend. Calls made meanwhile wait.
SORI_API void sori_suspend(sori_engine* engine);
SORI_API void sori_unsuspend(sori_engine* engine);
SORI_API sori_bool sori_is_suspended(sori_engine* engine);
SORI_API void sori_set_focused(sori_engine* engine, sori_bool focused);

/// With `record`: writes all that has been played as a timeline, or with its audio too if the path ends in ".zip".
/// Whatever the file lacks is logged as a warning.
SORI_API sori_bool sori_save_recording(sori_engine* engine, const char* path, char** error);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif
