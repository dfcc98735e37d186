#pragma once

// Sori for C99, and for any language that can call C. Each function does what its namesake in the C++ headers does.
//
// Threads   Any thread may call any function unless it says otherwise. Calls take effect in the order made.
// Handles   64-bit numbers, where 0 is none. Nothing frees them, and a stale one does nothing. Each knows its kind, so
//           one of the wrong kind is refused.
// Options   A null pointer, or a struct of zeros, gives the defaults.
// Strings   UTF-8, ending in a zero byte. Null counts as empty. Nothing that is passed in is used after the call, apart
//           from callbacks and their `user`. A `char*` that comes out is the caller's, to give to sori_free.
// Errors    A function that takes `char** error` returns 0 on failure. It sets `*error` to the message, or to null on
//           success. If `error` is null the message is logged. Other functions log what they refuse.
// Null      A call on a null engine, queue, meter or batch does nothing, and returns 0 or what it would for nothing.
// Lists     A function that takes `out` and `capacity` fills as much as fits, and returns how many there are in all.
// Units     Times are seconds, volumes are linear gains, and pitches are playback-rate ratios.
//
// No exception leaves a function, and a callback must not throw or jump out.

#include <stdint.h>

#include "sori/export.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

// Basics

/// 0 is false, and all else is true.
typedef int32_t sori_bool;

/// A count of sample frames: of a clip at its own rate, or of the engine's output since the engine was made.
typedef int64_t sori_frame;
/// As the frame of a call: as soon as possible.
enum { SORI_NOW = 0 };

typedef uint64_t sori_voice;
typedef uint64_t sori_sound;
typedef uint64_t sori_tag;
typedef uint64_t sori_bus;
typedef uint64_t sori_emitter;
typedef uint64_t sori_listener;
typedef uint64_t sori_zone;
typedef uint64_t sori_effect;
typedef uint64_t sori_bank;
/// A call or a batch that waits for its frame. A call that does not wait returns 0.
typedef uint64_t sori_ticket;
/// A voice, a sound, a tag, a bus or an emitter.
typedef uint64_t sori_target;
/// A voice, an emitter or a listener.
typedef uint64_t sori_movable;

typedef struct sori_vec3 {
  float x, y, z;
} sori_vec3;

/// An option for which 0 is a real value. It is left out only if `value` and `given` are both 0, so `{0.5}` is enough
/// for a constant, and `{level, 1}` is right for a value that may come to 0.
typedef struct sori_opt {
  double value;
  sori_bool given;
} sori_opt;
typedef struct sori_opt_int {
  int32_t value;
  sori_bool given;
} sori_opt_int;
typedef struct sori_opt_vec3 {
  sori_vec3 value;
  sori_bool given;
} sori_opt_vec3;

/// An option that is on, off, or left out.
typedef int32_t sori_toggle;
enum { SORI_OFF = -1, SORI_DEFAULT = 0, SORI_ON = 1 };

/// Such as "0.1.0". Until 1.0, the structs here may change with the second number. The string is never freed.
SORI_API const char* sori_version(void);
/// Frees a string or a list that Sori returned. Null is ignored.
SORI_API void sori_free(void* memory);

SORI_API float sori_db_to_gain(float decibels);
SORI_API float sori_gain_to_db(float gain);
/// The gain for a volume slider from 0 to 1, such that equal moves sound about equal.
SORI_API float sori_slider_to_gain(float position);
SORI_API float sori_gain_to_slider(float gain);

// The engine

typedef struct sori_engine sori_engine;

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
  sori_output output;
  int32_t rate;                    ///< 48,000 by default.
  int32_t channels;                ///< 1 to 8. By default those of the device, or 2 without one.
  int32_t max_heard;               ///< Voices mixed at once: 256.
  int32_t max_voices;              ///< Voices alive at once: 16,384.
  int32_t max_queued;              ///< Calls that may wait for the audio thread: 262,144.
  int32_t max_scheduled;           ///< Calls that may wait for their frame: 65,536.
  sori_toggle mute_on_focus_loss;  ///< On by default.
  uint64_t seed;                   ///< Seeds everything random: 1.
  uint64_t memory_budget;          ///< Above this many bytes of clips, idle ones are dropped until needed. 0 is none.
  double latency;                  ///< The device buffer to ask for: 0.02.
  const char* device;              ///< The id of an output. By default it follows the system's.
  sori_log_callback log;           ///< By default warnings and errors go to standard error.
  void* log_user;
  sori_files files;  ///< For sounds, banks and all else that is read. By default the operating system's.
  sori_bool record;  ///< Keeps all that reaches the mixer, for sori_save_recording.
} sori_config;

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

// Options for voices and sounds

typedef int32_t sori_rolloff;
enum { SORI_ROLLOFF_INVERSE = 0, SORI_ROLLOFF_LINEAR = 1, SORI_ROLLOFF_EXPONENTIAL = 2, SORI_ROLLOFF_CURVE = 3 };

typedef struct sori_curve_point {
  float distance, gain;
} sori_curve_point;

/// How a sound behaves once it has a position.
typedef struct sori_spatial {
  sori_toggle enabled;  ///< Off plays it as 2D even when it is given a position.
  sori_rolloff rolloff;
  sori_opt rolloff_factor;        ///< 1.
  sori_opt blend;                 ///< From 0, as if it had no position, to the default of 1.
  sori_opt min_distance;          ///< It is at full level within this: one metre.
  sori_opt max_distance;          ///< It is silent beyond this. None, or if linear 100 times `min_distance`.
  const sori_curve_point* curve;  ///< For SORI_ROLLOFF_CURVE, in order of distance.
  uint32_t curve_count;
  float cone_gain;      ///< The gain outside `cone_outer`.
  sori_opt cone_inner;  ///< Full angles in degrees: 360.
  sori_opt cone_outer;
  float radius;      ///< The size of the source.
  float spread;      ///< From 0, a point, to 1, all around.
  sori_opt doppler;  ///< These multiply those of the space: 1.
  sori_opt air_absorption;
} sori_spatial;

typedef struct sori_send {
  sori_bus to;
  sori_opt level;  ///< 1.
} sori_send;

/// How to start a voice. What is left out comes from the sound's settings.
typedef struct sori_play_options {
  sori_opt volume;  ///< Times the sound's own.
  sori_opt pitch;   ///< Times the sound's own.
  sori_opt pan;     ///< From -1 (left) to 1 (right).
  sori_opt from;    ///< Where in the sound to start. A negative time is a silent lead-in.
  sori_opt fade;    ///< The length of a fade-in.
  sori_frame at;    ///< The engine frame to start on.
  sori_bus bus;
  sori_opt_int priority;    ///< When voices run short, a higher one wins.
  sori_opt_int loop_count;  ///< How many times the loop is heard. 0 is for ever. Giving it turns `loop` on.
  sori_frame loop_start;    ///< With `loop_end`, replaces the sound's loop points and turns `loop` on.
  sori_frame loop_end;
  sori_toggle loop;

  sori_toggle relative;    ///< Its position is measured from the listener's head.
  sori_opt_vec3 position;  ///< Makes it a 3D sound at this place.
  sori_opt_vec3 velocity;
  sori_opt_vec3 direction;
  sori_emitter emitter;         ///< Makes it a 3D sound that follows this.
  const sori_spatial* spatial;  ///< Replaces the whole of the sound's.
  sori_opt occlusion;
  sori_opt low_pass;  ///< In hertz. 0 is off.
  sori_opt high_pass;
  const sori_send* sends;
  uint32_t send_count;
} sori_play_options;

/// From `beat` on, a new tempo, a new metre, or both. 0 keeps the old one.
typedef struct sori_tempo_change {
  double beat;
  double bpm;
  int32_t beats_per_bar;
} sori_tempo_change;

typedef struct sori_tempo {
  double bpm;             ///< 120.
  double first_beat;      ///< Where beat 0 is in the clip.
  int32_t beats_per_bar;  ///< 4.
  uint32_t change_count;
  const sori_tempo_change* changes;
} sori_tempo;

typedef struct sori_sound_settings {
  /// What each voice starts from. It cannot have `at`, `emitter` or `sends`; sori_set_send takes a sound.
  sori_play_options play;
  /// A copy that starts while n others play gets this gain to the power n. 1 leaves all copies at full level.
  sori_opt overlap_gain;
  const sori_tempo* tempo;  ///< Its beats and bars as music.
  sori_toggle music_loops;  ///< Whether it loops as music. On by default.
} sori_sound_settings;

// Loading

typedef int32_t sori_hold;
enum { SORI_HOLD_AUTO = 0, SORI_HOLD_DECODED = 1, SORI_HOLD_COMPRESSED = 2, SORI_HOLD_STREAMED = 3 };

typedef struct sori_load_options {
  const char* id;  ///< A name to play it by.
  sori_hold hold;
  sori_sound_settings settings;  ///< Taken from the first load only.
} sori_load_options;

/// Loading the same file again returns the same sound, and counts one more load.
SORI_API sori_sound sori_load(sori_engine* engine, const char* path, const sori_load_options* options, char** error);
/// The same in the background. The sound can be played at once, and a notification follows.
SORI_API sori_sound sori_load_async(sori_engine* engine, const char* path, const sori_load_options* options);
/// Counts a load of the file without reading it until it is played or preloaded.
SORI_API sori_sound sori_declare(sori_engine* engine, const char* path, const sori_load_options* options);
/// Loads the bytes of an audio file.
SORI_API sori_sound sori_load_memory(sori_engine* engine, const void* bytes, uint64_t size,
                                     const sori_load_options* options, char** error);
/// Makes a sound from interleaved samples. `sample_count` is frames times channels.
SORI_API sori_sound sori_load_pcm(sori_engine* engine, const float* samples, uint64_t sample_count, int32_t rate,
                                  int32_t channels, const sori_load_options* options, char** error);
SORI_API sori_sound sori_load_pcm16(sori_engine* engine, const int16_t* samples, uint64_t sample_count, int32_t rate,
                                    int32_t channels, const sori_load_options* options, char** error);

/// Takes back one load of a sound, or of each sound in a tag. The last one fades out its voices and frees it.
SORI_API void sori_unload(sori_engine* engine, sori_target sound_or_tag);
/// Starts loading, in the background, whatever is not in memory.
SORI_API void sori_preload(sori_engine* engine, sori_target sound_or_tag);
/// Keeps the audio at `from` in memory, so that a stream can start or seek there with nothing missed.
SORI_API sori_bool sori_prepare(sori_engine* engine, sori_sound sound, double from, char** error);
SORI_API sori_sound sori_find_sound(sori_engine* engine, const char* id);
/// Replaces what the sound's future voices start from.
SORI_API void sori_configure(sori_engine* engine, sori_sound sound, const sori_sound_settings* settings);

typedef int32_t sori_load_state;
enum { SORI_LOAD_UNLOADED = 0, SORI_LOAD_IDLE = 1, SORI_LOAD_LOADING = 2, SORI_LOAD_READY = 3, SORI_LOAD_FAILED = 4 };
SORI_API sori_load_state sori_get_load_state(sori_engine* engine, sori_sound sound);

typedef struct sori_progress {
  int32_t ready, failed, total;
} sori_progress;
/// How far the sounds of a tag have loaded. Returns whether each is ready or has failed.
SORI_API sori_bool sori_get_progress(sori_engine* engine, sori_tag tag, sori_progress* out);

typedef struct sori_sound_info {
  double length;
  sori_frame frames;
  sori_frame loop_start, loop_end;  ///< The file's own loop points, or both 0.
  uint64_t bytes;                   ///< The memory that it takes.
  int32_t rate, channels;
  sori_hold hold;
} sori_sound_info;
/// Returns 0, and gives zeros, unless the sound is ready.
SORI_API sori_bool sori_get_sound_info(sori_engine* engine, sori_sound sound, sori_sound_info* out);

// Banks and packs

typedef struct sori_bank_options {
  sori_bool read_audio;  ///< Reads every sound's audio now, so that a broken file is an error too.
  sori_bool watch;       ///< Reloads the bank and its audio when they change on disk.
} sori_bank_options;

/// Loads a bank or a pack, whose sounds then play by id. One with any problem is refused whole, with a line for each.
SORI_API sori_bank sori_load_bank(sori_engine* engine, const char* path, const sori_bank_options* options,
                                  char** error);
/// Takes back that load. Its buses stay.
SORI_API void sori_unload_bank(sori_engine* engine, sori_bank bank);

typedef int32_t sori_pack_encoding;
enum { SORI_PACK_KEEP = 0, SORI_PACK_VORBIS = 1, SORI_PACK_FLAC = 2 };

typedef struct sori_pack_options {
  const char* const* buses;  ///< Those that the game adds itself, which the bank may name.
  const char* const* banks;  ///< Those that the game loads first, whose buses, sounds and snapshots it may name.
  uint32_t bus_count, bank_count;
  sori_pack_encoding encoding;  ///< What becomes of uncompressed audio.
} sori_pack_options;

/// Writes a bank and all its audio to one ZIP file. After a failure, whatever was at `out` stays as it was.
SORI_API sori_bool sori_write_pack(const char* bank, const char* out, const sori_pack_options* options, char** error);

// Buses and tags

/// "master", "music", "sfx", "ui", or one that was added. sori_get_bus logs an unknown name; sori_find_bus does not.
SORI_API sori_bus sori_get_bus(sori_engine* engine, const char* name);
SORI_API sori_bus sori_find_bus(sori_engine* engine, const char* name);
/// A parent of 0 is "master". Adding the same bus again returns it.
SORI_API sori_bus sori_add_bus(sori_engine* engine, const char* name, sori_bus parent, char** error);

/// The tag of this name, which is made on first use.
SORI_API sori_tag sori_get_tag(sori_engine* engine, const char* name);
SORI_API void sori_add_to_tag(sori_engine* engine, sori_tag tag, sori_sound sound);
SORI_API void sori_remove_from_tag(sori_engine* engine, sori_tag tag, sori_sound sound);
/// Its sounds stay loaded.
SORI_API void sori_clear_tag(sori_engine* engine, sori_tag tag);
SORI_API uint32_t sori_get_sounds(sori_engine* engine, sori_tag tag, sori_sound* out, uint32_t capacity);

// Playing

/// Starts a voice, or returns 0 if the call was refused.
SORI_API sori_voice sori_play(sori_engine* engine, sori_sound sound, const sori_play_options* options);
/// Plays the sound with this id, or else the file at this path, which is loaded on first use and stays loaded.
SORI_API sori_voice sori_play_named(sori_engine* engine, const char* id_or_path, const sori_play_options* options);
/// Starts every sound of the tag on the same frame, and lists the voices.
SORI_API uint32_t sori_play_tag(sori_engine* engine, sori_tag tag, const sori_play_options* options, sori_voice* out,
                                uint32_t capacity);

// Verbs
//
// Each ramps over `fade`, which is never shorter than 5 ms, and acts on engine frame `at`. So `0, SORI_NOW` is at once,
// with no click. A sound, tag, bus or emitter has a pause, mute and volume of its own, which hold for future voices
// too.

/// With SORI_NOW, it also cancels voices that are scheduled.
SORI_API sori_ticket sori_stop(sori_engine* engine, sori_target target, double fade, sori_frame at);
SORI_API sori_ticket sori_pause(sori_engine* engine, sori_target target, double fade, sori_frame at);
SORI_API sori_ticket sori_resume(sori_engine* engine, sori_target target, double fade, sori_frame at);
/// Crossfades to `position`, in seconds of the clip.
SORI_API sori_ticket sori_seek(sori_engine* engine, sori_target target, double position, double fade, sori_frame at);
SORI_API sori_ticket sori_mute(sori_engine* engine, sori_target target, double fade, sori_frame at);
SORI_API sori_ticket sori_unmute(sori_engine* engine, sori_target target, double fade, sori_frame at);
SORI_API sori_ticket sori_set_volume(sori_engine* engine, sori_target target, float volume, double fade, sori_frame at);
SORI_API sori_ticket sori_multiply_volume(sori_engine* engine, sori_target target, float factor, double fade,
                                          sori_frame at);
SORI_API sori_ticket sori_set_pitch(sori_engine* engine, sori_target target, float pitch, double fade, sori_frame at);
SORI_API sori_ticket sori_set_pan(sori_engine* engine, sori_target target, float pan, double fade, sori_frame at);
/// 3 dB down at `hz`. 0 turns the filter off.
SORI_API sori_ticket sori_set_low_pass(sori_engine* engine, sori_target target, float hz, double fade, sori_frame at);
SORI_API sori_ticket sori_set_high_pass(sori_engine* engine, sori_target target, float hz, double fade, sori_frame at);
/// How much is in the way, from 0 to 1. A fade of 0 smooths it over 0.1 s.
SORI_API sori_ticket sori_set_occlusion(sori_engine* engine, sori_target target, float amount, double fade,
                                        sori_frame at);
/// Sends a share of the target's sound to another bus as well. A cycle is an error. `ticket` may be null.
SORI_API sori_bool sori_set_send(sori_engine* engine, sori_target from, sori_bus to, float level, double fade,
                                 sori_frame at, sori_ticket* ticket, char** error);
/// Lets the present pass of the loop finish, and then plays on to the end.
SORI_API sori_ticket sori_finish_loop(sori_engine* engine, sori_target target, sori_frame at);
/// Asks for a SORI_NOTE_REPORT with the voice's state and position on that very frame.
SORI_API sori_ticket sori_report(sori_engine* engine, sori_voice voice, sori_frame at);

// Time

/// How many frames have been handed to the output.
SORI_API sori_frame sori_get_frame(sori_engine* engine);
/// The earliest frame that a call made now can still meet.
SORI_API sori_frame sori_earliest_frame(sori_engine* engine);
SORI_API sori_frame sori_to_frames(sori_engine* engine, double seconds);
/// Takes back a timed call or batch. Returns 0 if it has already happened.
SORI_API sori_bool sori_cancel(sori_engine* engine, sori_ticket ticket);

typedef struct sori_batch sori_batch;
/// Gathers this thread's calls until sori_end_batch. They then land together on one frame. Batches may nest.
SORI_API sori_batch* sori_begin_batch(sori_engine* engine, sori_frame at);
/// Frees the batch, and returns the ticket that cancels all of it. Call it on the thread that began it, innermost
/// first.
SORI_API sori_ticket sori_end_batch(sori_batch* batch);

// Reading

typedef int32_t sori_voice_state;
enum {
  SORI_VOICE_PENDING = 0,
  SORI_VOICE_PLAYING = 1,
  SORI_VOICE_VIRTUAL = 2,
  SORI_VOICE_PAUSED = 3,
  SORI_VOICE_STOPPED = 4,
};
/// SORI_VOICE_STOPPED for a voice that has ended or never was. Any other state means that it is alive.
SORI_API sori_voice_state sori_get_state(sori_engine* engine, sori_voice voice);
/// How far the voice has been mixed, and how far the player has heard it, in seconds of its clip.
SORI_API double sori_get_position(sori_engine* engine, sori_voice voice);
SORI_API double sori_get_heard_position(sori_engine* engine, sori_voice voice);
/// The target's own volume as last set, and that times all that is above it.
SORI_API float sori_get_volume(sori_engine* engine, sori_target target);
SORI_API float sori_get_effective_volume(sori_engine* engine, sori_target target);
/// Whether the target itself is, whatever is above it.
SORI_API sori_bool sori_is_muted(sori_engine* engine, sori_target target);
SORI_API sori_bool sori_is_paused(sori_engine* engine, sori_target target);

typedef int32_t sori_fate;
enum {
  SORI_FATE_HEARD = 0,
  SORI_FATE_SCHEDULED = 1,      ///< It waits for its frame.
  SORI_FATE_LOADING = 2,        ///< Its audio is still loading, or came too late.
  SORI_FATE_FAILED = 3,         ///< Its file could not be read.
  SORI_FATE_COOLDOWN = 4,       ///< It came too soon after the sound's last play.
  SORI_FATE_LIMIT = 5,          ///< `max_instances` or `max_voices` refused it or cut it short.
  SORI_FATE_MERGED = 6,         ///< It joined an earlier voice of the sound.
  SORI_FATE_VIRTUAL = 7,        ///< More important voices had all of `max_heard`.
  SORI_FATE_MUTED_BUS = 8,      ///< A bus above it is muted or at volume 0.
  SORI_FATE_MUTED = 9,          ///< It, its sound, a tag or its emitter is.
  SORI_FATE_OUT_OF_RANGE = 10,  ///< It is too far from the listener, or faces away.
  SORI_FATE_PAUSED = 11,
  SORI_FATE_STOPPED = 12,  ///< It was stopped before it could sound.
  SORI_FATE_UNKNOWN = 13   ///< The call was refused, or is too long ago.
};
/// Why a voice is not heard, or what became of one of the last 16,384 that ended.
SORI_API sori_fate sori_get_fate(sori_engine* engine, sori_voice voice);
/// Such as "out of range". The string is never freed.
SORI_API const char* sori_fate_name(sori_fate fate);

/// The 64-bit counters count up from when the engine was made.
typedef struct sori_stats {
  int32_t voices;  ///< Alive, paused and scheduled ones included.
  int32_t heard_voices, virtual_voices;
  float cpu_load;  ///< The share of real time that mixing takes.
  uint64_t device_underruns, stream_underruns;
  uint64_t dropped_commands, late_commands;
  uint64_t stolen_voices, late_voices;
  uint64_t dropped_notifications;
  uint64_t clip_bytes, stream_bytes;  ///< Memory held now.
} sori_stats;
SORI_API void sori_get_stats(sori_engine* engine, sori_stats* out);

// Notifications

/// Each kind names the fields that it sets.
typedef int32_t sori_note_kind;
enum {
  SORI_NOTE_FINISHED = 0,               ///< voice, sound, frame, reason, position, fate
  SORI_NOTE_MARKER = 1,                 ///< voice, sound, frame, position, text (the marker's name)
  SORI_NOTE_REPORT = 2,                 ///< voice, frame, state, position, fate
  SORI_NOTE_LOADED = 3,                 ///< sound
  SORI_NOTE_LOAD_FAILED = 4,            ///< sound, text (the error)
  SORI_NOTE_RELOADED = 5,               ///< text (the path)
  SORI_NOTE_RELOAD_FAILED = 6,          ///< text (the error)
  SORI_NOTE_BEAT = 7,                   ///< voice, frame, time, position, beat, bar
  SORI_NOTE_BAR = 8,                    ///< the same, on the first beat of a bar
  SORI_NOTE_DEVICES_CHANGED = 9,        ///< an output was added or removed
  SORI_NOTE_ACTIVE_DEVICE_CHANGED = 10  ///< text (the id of the new one, or empty for none)
};

typedef int32_t sori_end_reason;
enum {
  SORI_END_COMPLETED = 0,
  SORI_END_STOPPED = 1,
  SORI_END_STOLEN = 2,
  SORI_END_TOO_LATE = 3,
  SORI_END_FAILED = 4,
  SORI_END_COOLDOWN = 5,
  SORI_END_LIMITED = 6,
};

typedef struct sori_notification {
  sori_voice voice;
  sori_sound sound;
  sori_frame frame;
  int64_t time;     ///< When the player heard it, as sori_host_time counts.
  double position;  ///< In seconds of the clip.
  int64_t beat, bar;
  const char* text;  ///< Never null. It is the engine's, and lasts until the next sori_poll.
  sori_note_kind kind;
  sori_end_reason reason;
  sori_voice_state state;
  sori_fate fate;
} sori_notification;

/// Takes the next notification, or returns 0 if there is none. One thread at a time.
SORI_API sori_bool sori_poll(sori_engine* engine, sori_notification* out);

// 3D
//
// +x is right and +y is up. Ahead is -z, or +z if the space is left-handed.

/// Where it is now. Call it as often as the game draws: it takes no lock, and the engine works out a velocity.
SORI_API void sori_set_position(sori_engine* engine, sori_movable thing, float x, float y, float z);
SORI_API void sori_set_positions(sori_engine* engine, const sori_movable* things, const sori_vec3* positions,
                                 uint32_t count);
/// Moves it in a straight line over `seconds`, with the Doppler shift of that.
SORI_API sori_ticket sori_glide(sori_engine* engine, sori_movable thing, float x, float y, float z, double seconds,
                                sori_frame at);
/// Moves it with no Doppler shift.
SORI_API sori_ticket sori_teleport(sori_engine* engine, sori_movable thing, float x, float y, float z, sori_frame at);
/// From now on its Doppler shift comes from this, and not from its moves.
SORI_API sori_ticket sori_set_velocity(sori_engine* engine, sori_movable thing, float x, float y, float z,
                                       sori_frame at);
/// Where a listener looks, or where a source's cone points. An `up` of zeros is +y.
SORI_API sori_ticket sori_set_direction(sori_engine* engine, sori_movable thing, float x, float y, float z, float up_x,
                                        float up_y, float up_z, sori_frame at);

SORI_API sori_emitter sori_add_emitter(sori_engine* engine, float x, float y, float z);
/// Its voices stay where it was and finish.
SORI_API void sori_remove_emitter(sori_engine* engine, sori_emitter emitter);
/// The first has index 0.
SORI_API sori_listener sori_get_listener(sori_engine* engine, int32_t index);
/// For split screen: 1 to 8.
SORI_API void sori_set_listener_count(sori_engine* engine, int32_t count);

typedef struct sori_space {
  float units_per_metre;  ///< 1.
  sori_bool left_handed;
  float speed_of_sound;  ///< In metres a second: 343.3.
  float air_absorption;  ///< 1 dulls far sounds as real air does.
  sori_opt doppler;      ///< Scales all Doppler shifts: 1.
  float pan_width;       ///< For 2D games: a sound pans fully at half this width to the listener's side.
} sori_space;
SORI_API void sori_set_space(sori_engine* engine, const sori_space* space);
SORI_API void sori_get_space(sori_engine* engine, sori_space* out);

/// A region in which 3D sounds send to a bus: a box of `size`, grown by `radius` all round.
typedef struct sori_zone_shape {
  sori_send send;
  sori_vec3 position, size;
  float radius;
  sori_opt edge;  ///< How far outside the region its effect fades to nothing: 2.
} sori_zone_shape;
SORI_API sori_zone sori_add_zone(sori_engine* engine, const sori_zone_shape* shape, char** error);
SORI_API void sori_remove_zone(sori_engine* engine, sori_zone zone);

/// How many loudspeakers to mix for: 1, 2, 4, 6 or 8, or 0 for those of the output.
SORI_API void sori_set_speakers(sori_engine* engine, int32_t count);
SORI_API int32_t sori_get_speakers(sori_engine* engine);
/// Renders 3D sounds for headphones.
SORI_API void sori_set_hrtf(sori_engine* engine, sori_bool on);
SORI_API sori_bool sori_get_hrtf(sori_engine* engine);
/// Uses the ears in this SOFA file, or the built-in ones again if the path is empty.
SORI_API sori_bool sori_load_hrtf(sori_engine* engine, const char* sofa_path, char** error);

// Music
//
// Music is named: by a playlist, or else a sound's id, or else the path of a file. A change comes on the first point
// `on` of the old music from frame `at`. A failure is always logged, and changes nothing.

typedef int32_t sori_music_point;
enum { SORI_AT_ONCE = 0, SORI_NEXT_BEAT = 1, SORI_NEXT_BAR = 2, SORI_NEXT_MARKER = 3, SORI_MUSIC_END = 4 };
/// As the `fade` argument of a call on music, a snapshot or a scene: whatever that takes when it is given none.
enum { SORI_USUAL_FADE = -1 };

typedef struct sori_music_options {
  sori_music_point on;
  sori_toggle loop;  ///< By default as the sound or the playlist says.
  sori_frame at;
  sori_opt fade;            ///< The crossfade. By default 1 s for a change at once, and none for one on a point.
  const char* bridge;       ///< A piece that is played once in between.
  const sori_tempo* tempo;  ///< Replaces the sound's.
  sori_toggle equal_power;  ///< On by default. Turn it off for two mixes of one recording.
  sori_play_options play;   ///< The volume, start offset and so on. Its `at` and `fade` are not used.
} sori_music_options;

SORI_API sori_bool sori_play_music(sori_engine* engine, const char* name, const sori_music_options* options,
                                   char** error);
/// The same, remembering the old music and where it was, for sori_pop_music to go back to.
SORI_API sori_bool sori_push_music(sori_engine* engine, const char* name, const sori_music_options* options,
                                   char** error);
SORI_API sori_bool sori_pop_music(sori_engine* engine, sori_music_point on, double fade, sori_frame at, char** error);
SORI_API sori_bool sori_stop_music(sori_engine* engine, sori_music_point on, double fade, sori_frame at, char** error);
/// Plays a sound over the music, on the first such point from the `at` of its options.
SORI_API sori_bool sori_play_stinger(sori_engine* engine, const char* name, sori_music_point on,
                                     const sori_play_options* options, char** error);

typedef struct sori_playlist {
  const char* const* ids;
  uint32_t id_count;
  sori_bool shuffle;
  sori_toggle loop;  ///< On by default.
} sori_playlist;
SORI_API sori_bool sori_set_playlist(sori_engine* engine, const char* name, const sori_playlist* playlist,
                                     char** error);

typedef int32_t sori_music_role;
enum { SORI_ROLE_WAITING = 0, SORI_ROLE_CURRENT = 1, SORI_ROLE_LEAVING = 2, SORI_ROLE_PUSHED = 3 };
typedef struct sori_music_voice {
  sori_voice voice;
  sori_sound sound;
  sori_music_role role;
  sori_bool endless;
} sori_music_voice;
/// The voices of the music, oldest request first. The verbs take them like any other.
SORI_API uint32_t sori_get_music(sori_engine* engine, sori_music_voice* out, uint32_t capacity);

// Mix states, parameters and switches
//
// Setting a name again replaces it. A bank can define all of these.

/// A bus falls to `volume` while any voice is audible on the bus `by`. A volume of 1 turns that off.
typedef struct sori_duck {
  sori_bus by;
  sori_opt volume;   ///< 0.25.
  sori_opt attack;   ///< 0.05.
  sori_opt release;  ///< 0.5.
} sori_duck;
SORI_API sori_bool sori_set_duck(sori_engine* engine, sori_bus bus, const sori_duck* duck, char** error);

typedef struct sori_snapshot_level {
  sori_bus bus;
  sori_opt volume;  ///< Times the bus's own: 1.
} sori_snapshot_level;
typedef struct sori_snapshot_send {
  sori_bus from;
  sori_send send;
} sori_snapshot_send;
typedef struct sori_snapshot_effect {
  sori_bus bus;
  const char* effect;     ///< The effect's name on that bus.
  const char* parameter;  ///< One of its parameters, or "bypass" with a value of 1 or 0.
  float value;
} sori_snapshot_effect;
typedef struct sori_snapshot {
  const sori_snapshot_level* levels;
  const sori_snapshot_send* sends;
  const sori_snapshot_effect* effects;
  uint32_t level_count, send_count, effect_count;
  sori_opt fade;  ///< In and out: 0.5.
} sori_snapshot;
SORI_API sori_bool sori_set_snapshot(sori_engine* engine, const char* name, const sori_snapshot* snapshot,
                                     char** error);
SORI_API sori_bool sori_start_snapshot(sori_engine* engine, const char* name, double fade, sori_frame at, char** error);
SORI_API sori_bool sori_stop_snapshot(sori_engine* engine, const char* name, double fade, sori_frame at, char** error);

typedef struct sori_scene {
  const char* music;           ///< Without it, the music goes on.
  const char* snapshot;        ///< It is on until the next scene.
  const char* const* preload;  ///< Ids, and tags as "tag:NAME".
  uint32_t preload_count;
  sori_bool stop_music;  ///< For a scene with no `music`.
  sori_music_point on;
  sori_opt fade;  ///< For the music and the snapshots, in place of their own.
} sori_scene;
SORI_API sori_bool sori_set_scene(sori_engine* engine, const char* name, const sori_scene* scene, char** error);
/// SORI_AT_ONCE leaves the point to the scene.
SORI_API sori_bool sori_enter_scene(sori_engine* engine, const char* name, sori_music_point on, double fade,
                                    sori_frame at, char** error);

/// Moves a parameter, and with it every voice whose sound has a curve for it. A parameter starts at 0.
SORI_API void sori_set_parameter(sori_engine* engine, const char* name, double value, double fade, sori_frame at);
/// The same for one voice, which from then on ignores the global value.
SORI_API void sori_set_voice_parameter(sori_engine* engine, sori_voice voice, const char* name, double value,
                                       double fade, sori_frame at);
/// The value last set, for the voice if it is not 0 and has its own.
SORI_API double sori_get_parameter(sori_engine* engine, const char* name, sori_voice voice);
/// Chooses the case that later plays take, such as "grass" for "surface".
SORI_API void sori_set_switch(sori_engine* engine, const char* name, const char* value, sori_frame at);

// Effects

typedef struct sori_effect_value {
  const char* name;
  float value;
} sori_effect_value;

typedef struct sori_effect_options {
  const char* preset;
  const sori_effect_value* values;  ///< These override the preset.
  uint32_t value_count;
  sori_bool bypassed;
  const char* file;       ///< The impulse response of a convolution.
  const char* name;       ///< What sori_find_effect knows it by. By default its type.
  sori_opt_int position;  ///< Its place in the chain, where 0 is first. By default last.
  sori_bus side_chain;
  double fade;  ///< It comes in over this, from frame `at`.
  sori_frame at;
} sori_effect_options;

/// Adds a built-in effect, such as "reverb". docs/effect-reference.md lists the types, presets and parameters.
SORI_API sori_effect sori_add_effect(sori_engine* engine, sori_bus bus, const char* type,
                                     const sori_effect_options* options, char** error);
SORI_API sori_effect sori_find_effect(sori_engine* engine, sori_bus bus, const char* name);
SORI_API sori_ticket sori_set_effect(sori_engine* engine, sori_effect effect, const char* parameter, float value,
                                     double fade, sori_frame at);
/// A parameter as last set.
SORI_API float sori_get_effect_value(sori_engine* engine, sori_effect effect, const char* parameter);
/// Fades the effect out of its chain, until sori_engage. A reverb or a delay rings out.
SORI_API sori_ticket sori_bypass(sori_engine* engine, sori_effect effect, double fade, sori_frame at);
SORI_API sori_ticket sori_engage(sori_engine* engine, sori_effect effect, double fade, sori_frame at);
SORI_API sori_ticket sori_remove_effect(sori_engine* engine, sori_effect effect, double fade, sori_frame at);

// PCM queues
//
// Audio that the game makes as it goes. When a queue runs dry its voice fades out and waits.

typedef struct sori_queue sori_queue;

/// With room for `capacity` seconds, or 2 if that is 0.
SORI_API sori_queue* sori_queue_create(int32_t rate, int32_t channels, double capacity, char** error);
/// Closes the queue and frees it. Its voice still plays what was pushed.
SORI_API void sori_queue_destroy(sori_queue* queue);
/// Appends interleaved samples, and returns how many frames there was room for.
SORI_API uint32_t sori_queue_push(sori_queue* queue, const float* samples, uint32_t sample_count);
SORI_API uint32_t sori_queue_push16(sori_queue* queue, const int16_t* samples, uint32_t sample_count);
/// Says that no more is coming: the voice ends once it has played what is queued.
SORI_API void sori_queue_close(sori_queue* queue);
/// The frames that have been pushed and not yet played.
SORI_API sori_frame sori_queue_frames(sori_queue* queue);
/// A queue plays once, and cannot loop or seek.
SORI_API sori_voice sori_play_queue(sori_engine* engine, sori_queue* queue, const sori_play_options* options);

// Meters
//
// Each watches a bus after its effects and volume, up to the frame that the player hears. It may outlive its engine.

typedef struct sori_meter sori_meter;
SORI_API sori_meter* sori_meter_create(sori_engine* engine, sori_bus bus);
SORI_API void sori_meter_destroy(sori_meter* meter);

typedef struct sori_levels {
  float peak;  ///< Since the last reading.
  float rms;   ///< Over the last 300 ms.
  int32_t channels;
  float channel_peak[8], channel_rms[8];
} sori_levels;
SORI_API void sori_meter_levels(sori_meter* meter, sori_levels* out);
/// The amplitude in each of `count` equal steps, 8 to 8,192, from 0 Hz to half the rate. This and the next two fill
/// `out`, with zeros where they have nothing.
SORI_API void sori_meter_spectrum(sori_meter* meter, float* out, uint32_t count);
/// The amplitude in each of `count` bands of equal musical width. A limit of 0 is 40 Hz or 16 kHz.
SORI_API void sori_meter_bands(sori_meter* meter, float* out, uint32_t count, float low_hz, float high_hz);
/// The last `count` samples, up to 16,384, of one channel, or with -1 of the mean of all.
SORI_API void sori_meter_waveform(sori_meter* meter, float* out, uint32_t count, int32_t channel);

typedef struct sori_loudness_meter sori_loudness_meter;
SORI_API sori_loudness_meter* sori_loudness_meter_create(sori_engine* engine, sori_bus bus);
SORI_API void sori_loudness_meter_destroy(sori_loudness_meter* meter);

/// By EBU R128. Silence reads minus infinity.
typedef struct sori_loudness {
  double momentary_lufs, short_term_lufs, integrated_lufs, range_lu, true_peak_db;
} sori_loudness;
SORI_API void sori_loudness_meter_read(sori_loudness_meter* meter, sori_loudness* out);
SORI_API void sori_loudness_meter_reset(sori_loudness_meter* meter);

// The song clock
//
// The song time and the beat that the player hears. It follows the music by itself. Beats and bars count from 0.

/// Now, in nanoseconds on the machine's steady clock.
SORI_API int64_t sori_host_time(void);

/// Makes this voice the song, or with 0 none, when the player hears frame `at`.
SORI_API sori_bool sori_clock_follow(sori_engine* engine, sori_voice voice, const sori_tempo* tempo, sori_frame at,
                                     char** error);
SORI_API sori_voice sori_clock_voice(sori_engine* engine);
SORI_API double sori_clock_time(sori_engine* engine);
SORI_API double sori_clock_beat(sori_engine* engine);
SORI_API double sori_clock_bar(sori_engine* engine);
/// The tempo at the beat that the player hears.
SORI_API double sori_clock_bpm(sori_engine* engine);
/// What the player heard at a moment of the last few seconds, such as a key press, or will hear at one soon to come.
SORI_API double sori_clock_time_at(sori_engine* engine, int64_t host_time);
SORI_API double sori_clock_beat_at(sori_engine* engine, int64_t host_time);
/// The frame, for the `at` of any call, on which the song next reaches this place. SORI_NOW with no song.
SORI_API sori_frame sori_clock_frame_of(sori_engine* engine, double song_time);
SORI_API sori_frame sori_clock_frame_of_beat(sori_engine* engine, double beat);
/// The frame of the first beat that a call made now can still meet. `every` picks the grid: 0.5 for half beats.
SORI_API sori_frame sori_clock_next_beat(sori_engine* engine, double every);
SORI_API sori_frame sori_clock_next_bar(sori_engine* engine);

// Devices
//
// No call waits for a device: a change is made in the background. Only SORI_OUTPUT_DEVICE has any outputs.

typedef struct sori_device {
  const char* id;    ///< The same whenever this output is there, so a game can save it.
  const char* name;  ///< What to show to the player.
  int32_t rate, channels;
  sori_bool is_default, is_active;
} sori_device;
/// The outputs, or null if there are none. One sori_free frees the list and its strings.
SORI_API sori_device* sori_list_devices(sori_engine* engine, uint32_t* count);
/// Plays on this output whenever it is there. An empty string goes back to following the system's default.
SORI_API sori_bool sori_choose_device(sori_engine* engine, const char* id_or_name, char** error);
/// What to save, and to give as the config's `device` next time. Empty while following the default.
SORI_API char* sori_chosen_device(sori_engine* engine);
/// How long a frame takes from being mixed to being heard.
SORI_API double sori_get_latency(sori_engine* engine);
/// Reopens the output with this much buffer.
SORI_API sori_bool sori_set_latency(sori_engine* engine, double latency, char** error);

/// How late a player taps along to the song, from at least four results of sori_clock_time_at.
SORI_API sori_bool sori_measure_taps(sori_engine* engine, const double* taps, uint32_t count, double* offset,
                                     char** error);
/// Adds that to how much later the active output is heard than it claims.
SORI_API sori_bool sori_adjust_offset(sori_engine* engine, double change, char** error);
/// The offsets of all outputs, as text for the game to keep with its settings.
SORI_API char* sori_get_calibration(sori_engine* engine);
SORI_API sori_bool sori_set_calibration(sori_engine* engine, const char* text, char** error);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif
