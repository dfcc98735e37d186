#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sori/config.hpp"
#include "sori/effect.hpp"
#include "sori/export.h"
#include "sori/fate.hpp"
#include "sori/generator.hpp"
#include "sori/handles.hpp"
#include "sori/loudness.hpp"
#include "sori/meter.hpp"
#include "sori/music.hpp"
#include "sori/notification.hpp"
#include "sori/pcm_queue.hpp"
#include "sori/result.hpp"
#include "sori/sound.hpp"
#include "sori/spatial.hpp"
#include "sori/stats.hpp"
#include "sori/tap.hpp"
#include "sori/units.hpp"
#include "sori/voice.hpp"

namespace sori {

class Batch;
class Devices;
class SongClock;
struct BuiltinEffect;
struct EngineCore;

/// One mixer and everything that plays in it. A process may have any number.
///
/// Any thread may call any function, and calls take effect in the order made, with no update call. A getter reflects
/// the calls made so far, apart from those that wait for a frame. A stale handle does nothing. A value that is not
/// finite or is out of range is refused and logged.
class SORI_API Engine {
 public:
  /// Never fails: without a device, the engine runs silently and attaches when one appears.
  explicit Engine(Config config = {});
  /// Fades out what is playing on a device, and stops the engine's threads.
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  // Loading

  /// Loads an audio file. Loading the same file again returns the same sound and counts one more load.
  Result<Sound> load(std::string_view path, const LoadOptions& options = {});
  /// The same, in the background. The sound can be played at once; kLoaded or kLoadFailed follows.
  Sound load_async(std::string_view path, const LoadOptions& options = {});
  /// Counts a load of the file without reading it until it is played or preloaded.
  Sound declare(std::string_view path, const LoadOptions& options = {});
  /// Loads the bytes of an audio file. They are copied if they are needed after the call.
  Result<Sound> load(std::span<const std::byte> file, const LoadOptions& options = {});
  /// Makes a sound from a copy of raw samples.
  Result<Sound> load_pcm(std::span<const float> samples, PcmFormat format, const LoadOptions& options = {});
  Result<Sound> load_pcm(std::span<const std::int16_t> samples, PcmFormat format, const LoadOptions& options = {});

  /// Takes back one load. The last one fades out the sound's voices, and then frees it.
  void unload(Sound sound);
  /// Takes back one load of each sound in the tag.
  void unload(Tag tag);

  /// Starts loading, in the background, whatever is not in memory.
  void preload(Sound sound);
  void preload(Tag tag);
  LoadProgress progress(Tag tag) const;
  /// Keeps the audio at `from` in memory, so that a stream can start or seek there with nothing missed.
  Result<> prepare(Sound sound, Seconds from);

  /// The sound with this id, or an empty handle.
  Sound find_sound(std::string_view id) const;
  LoadState load_state(Sound sound) const;
  /// Nothing unless the sound is ready.
  std::optional<ClipInfo> info(Sound sound) const;
  SoundSettings settings(Sound sound) const;
  /// Changes what the sound's future voices start from.
  void configure(Sound sound, const SoundSettings& settings);

  // Buses and tags

  /// "master", "music", "sfx", "ui", or one that was added. An unknown name is logged and gives an empty handle.
  Bus bus(std::string_view name) const;
  /// The same without logging.
  Bus find_bus(std::string_view name) const;
  /// Adds a bus under `parent`, or under "master". Adding the same bus again returns it.
  Result<Bus> add_bus(std::string_view name, Bus parent = {});

  /// The tag of this name, which is made on first use.
  Tag tag(std::string_view name);
  void add_to_tag(Tag tag, Sound sound);
  void remove_from_tag(Tag tag, Sound sound);
  /// Empties the tag. Its sounds stay loaded.
  void clear(Tag tag);
  std::vector<Sound> sounds(Tag tag) const;

  // Playing

  /// Starts a voice. The handle is empty if the call was refused.
  Voice play(Sound sound, const PlayOptions& options = kNoPlayOptions);
  /// Plays the sound with this id, or else the file at this path, which is loaded on first use and stays loaded.
  Voice play(std::string_view id_or_path, const PlayOptions& options = kNoPlayOptions);
  /// Starts every sound of the tag on the same frame.
  std::vector<Voice> play(Tag tag, const PlayOptions& options = kNoPlayOptions);
  /// Plays what the game pushes into the queue. It cannot loop or seek.
  Voice play(const PcmQueue& queue, const PlayOptions& options = kNoPlayOptions);
  /// Plays what the generator makes. The engine lets go of it, off the audio thread, once the voice has ended.
  Voice play(std::shared_ptr<Generator> generator, const PlayOptions& options = kNoPlayOptions);

  // Verbs
  //
  // Each takes a voice, a sound, a tag or a bus, ramps over `fade`, and acts on engine frame `at`. A call with a frame
  // returns a ticket that cancels it. A sound, tag or bus has a pause, mute and volume of its own, which combine with
  // its voices' and hold for future voices too. The other verbs act on the voices that are there.

  /// Fades the target out and ends it. With no frame given, it also cancels voices that are scheduled.
  Ticket stop(Target target, Seconds fade = kDeclick, Frame at = kNow);
  /// Fades the target out and holds it where the fade ends.
  Ticket pause(Target target, Seconds fade = kDeclick, Frame at = kNow);
  /// Lifts the target's own pause. A voice goes on once nothing above it is paused either.
  Ticket resume(Target target, Seconds fade = kDeclick, Frame at = kNow);
  /// Crossfades to `position`, in seconds of the clip.
  Ticket seek(Target target, Seconds position, Seconds fade = kDeclick, Frame at = kNow);
  /// Silences the target. It keeps playing.
  Ticket mute(Target target, Seconds fade = kDeclick, Frame at = kNow);
  Ticket unmute(Target target, Seconds fade = kDeclick, Frame at = kNow);
  Ticket set_volume(Target target, float volume, Seconds fade = kDeclick, Frame at = kNow);
  /// Multiplies the volume that was last set, even if a fade is still on its way there.
  Ticket multiply_volume(Target target, float factor, Seconds fade = kDeclick, Frame at = kNow);
  Ticket set_pitch(Target target, float pitch, Seconds fade = kDeclick, Frame at = kNow);
  Ticket set_pan(Target target, float pan, Seconds fade = kDeclick, Frame at = kNow);
  /// Filters the target's voices, 3 dB down at `hz`. 0 turns the filter off.
  Ticket set_low_pass(Target target, float hz, Seconds fade = kDeclick, Frame at = kNow);
  Ticket set_high_pass(Target target, float hz, Seconds fade = kDeclick, Frame at = kNow);
  /// How much is in the way, from 0 to 1, which is 15 dB down and dulled to 600 Hz. With no fade given, the engine
  /// smooths it over 0.1 s. An emitter's holds for its future voices too.
  Ticket set_occlusion(Target target, float amount, Seconds fade = Seconds(0), Frame at = kNow);
  /// Sends a share of the target's sound to another bus as well, after its volume and that of the buses above it.
  /// It holds for future voices. A voice's own send to a bus replaces that of its emitter, sound or tag.
  /// A send that would make a cycle is refused, with an error that names the cycle.
  Result<Ticket> set_send(Target from, Bus to, float level, Seconds fade = kDeclick, Frame at = kNow);
  /// Lets the present pass of the loop finish, and then plays on to the end.
  Ticket finish_loop(Target target, Frame at = kNow);
  /// Asks for a kReport notification with the voice's state and position on that very frame.
  Ticket report(Voice voice, Frame at = kNow);

  // Music
  //
  // One track plays at a time, on the "music" bus unless its sound has another, and the song clock follows it. A call
  // that fails is logged, and changes nothing.

  /// Changes the music. The latest request wins, and asking for the track that is playing lets it play on. The old
  /// music goes on until the new one has loaded.
  Result<> play_music(const MusicSource& music, const MusicOptions& options = {});
  /// The same, remembering the old music and where it was.
  Result<> push_music(const MusicSource& music, const MusicOptions& options = {});
  /// Goes back to what the last push replaced, at the place where it was left. With nothing pushed, it does nothing.
  Result<> pop_music(MusicTime at = {}, std::optional<Seconds> fade = {});
  /// Changes to silence, and forgets what was pushed.
  Result<> stop_music(MusicTime at = {}, std::optional<Seconds> fade = {});
  /// Plays a sound over the music, in time with it.
  Result<> play_stinger(const MusicSource& sound, MusicTime at = next_beat,
                        const PlayOptions& options = kNoPlayOptions);
  /// Gives play_music a name for these sounds.
  Result<> set_playlist(std::string_view name, Playlist playlist);
  /// The voices of the music as far as it has been mixed, oldest request first. The verbs take them like any other.
  std::vector<MusicVoice> music() const;

  // Mix states
  //
  // These multiply a bus's own volume and mute, and leave them as they are. Setting a name again replaces it.

  /// Replaces the bus's ducking by `duck.by`. A volume of 1 turns that off. Of several causes, the deepest counts.
  Result<> set_duck(Bus bus, const Duck& duck);
  Result<> set_snapshot(std::string_view name, Snapshot snapshot);
  /// Calls that give a frame must be made in the order of their frames.
  Result<> start_snapshot(std::string_view name, std::optional<Seconds> fade = {}, Frame at = kNow);
  Result<> stop_snapshot(std::string_view name, std::optional<Seconds> fade = {}, Frame at = kNow);
  Result<> set_scene(std::string_view name, Scene scene);
  /// Changes to the scene's music and snapshot, and starts its preloads. `at` and `fade` replace the scene's own.
  Result<> enter_scene(std::string_view name, MusicTime at = {}, std::optional<Seconds> fade = {});

  // Sound design
  //
  // A bank says what these do. See docs/bank.md. Cancelling a batch does not take back a value.

  /// Moves a parameter, and with it every voice whose sound has a curve for it. A parameter starts at 0.
  void set_parameter(std::string_view name, double value, Seconds fade = kDeclick, Frame at = kNow);
  /// The same for one voice, which from then on ignores the global value.
  void set_parameter(Voice voice, std::string_view name, double value, Seconds fade = kDeclick, Frame at = kNow);
  /// The value last set, for the voice if it has its own.
  double parameter(std::string_view name, Voice voice = {}) const;
  /// Chooses the case that later plays take, such as "grass" for "surface".
  void set_switch(std::string_view name, std::string_view value, Frame at = kNow);
  /// Why a voice is not heard, or what became of one of the last 16,384 that ended.
  Fate fate(Voice voice) const;

  // 3D

  /// Where a voice, an emitter or a listener is now. Call it as often as the game draws: it takes no lock, the engine
  /// smooths the steps, and it works out a velocity from them. A voice that had no position becomes a 3D one.
  void set_position(const Movable& thing, Vec3 position);
  /// Glides there in a straight line, with the Doppler shift of that.
  Ticket set_position(Movable thing, Vec3 position, Seconds glide, Frame at = kNow);
  void set_positions(std::span<const Voice> voices, std::span<const Vec3> positions);
  void set_positions(std::span<const Emitter> emitters, std::span<const Vec3> positions);
  /// Moves it with no Doppler shift. A lone jump among set_position calls is taken for this too.
  Ticket teleport(Movable thing, Vec3 position, Frame at = kNow);
  /// From now on its Doppler shift comes from this, and not from its moves. It does not move anything.
  Ticket set_velocity(Movable thing, Vec3 velocity, Frame at = kNow);
  /// Where a listener looks, or where a source's cone points.
  Ticket set_direction(Movable thing, Vec3 forward, Vec3 up = {0, 1, 0}, Frame at = kNow);

  /// The verbs take an emitter too, as they do a tag.
  Emitter add_emitter(Vec3 position = {});
  /// Its voices stay where it was and finish: a loop plays out its present pass, and one that it pauses ends.
  void remove(Emitter emitter);

  Listener listener(int index = 0) const;
  /// For split screen. A sound plays once, as its nearest listener would hear it.
  void set_listener_count(int count);

  void set_space(const Space& space);
  Space space() const;
  Result<Zone> add_zone(const ZoneShape& shape);
  void remove(Zone zone);

  void set_speakers(Speakers speakers);
  Speakers speakers() const;
  /// Renders 3D sounds for headphones. Music and other 2D sounds are not touched.
  void set_hrtf(bool on);
  bool hrtf() const;
  /// Has HRTF use the ears in this SOFA file, or the built-in ones again if the path is empty.
  Result<> load_hrtf(std::string_view sofa_path);

  // Effects and meters
  //
  // A bus's effects run in order, before its volume. On a silent bus, a change with the shortest fade is in force at
  // once.

  /// Adds a built-in effect: `add_effect(cave, Reverb{.preset = "cave"})`. Any file that it names is read now.
  Result<EffectId> add_effect(Bus bus, const BuiltinEffect& effect, EffectOptions options = {});
  /// Adds a game's own effect. It is prepared on this thread, and in the end destroyed off the audio thread.
  Result<EffectId> add_effect(Bus bus, std::unique_ptr<Effect> effect, const EffectOptions& options = {});
  /// Fades a parameter to a value, from the first multiple of kEffectFrames at or after `at`.
  Ticket set_effect(EffectId effect, std::string_view parameter, float value, Seconds fade = kDeclick, Frame at = kNow);
  /// Fades the effect out of its chain. A reverb or a delay rings out, and after that it costs nothing.
  Ticket bypass(EffectId effect, Seconds fade = kDeclick, Frame at = kNow);
  /// Lifts a bypass.
  Ticket engage(EffectId effect, Seconds fade = kDeclick, Frame at = kNow);
  /// The same as a bypass, for good: the handle goes stale, and the effect is freed once it is silent.
  Ticket remove_effect(EffectId effect, Seconds fade = kDeclick, Frame at = kNow);

  /// The bus's effects, in order.
  std::vector<EffectId> effects(Bus bus) const;
  /// The bus's first effect of this name, or an empty handle.
  EffectId find_effect(Bus bus, std::string_view name) const;
  /// Nothing for a stale handle.
  std::optional<EffectInfo> info(EffectId effect) const;
  /// A parameter as last set, whether or not a fade has got there.
  float effect_value(EffectId effect, std::string_view parameter) const;
  /// Tells when the last tail has rung out. Lock-free.
  EffectActivity effect_activity() const;

  /// Levels, spectrum and waveform of a bus from now on. For "master" that is the final mix, after the limiter.
  [[nodiscard]] Meter meter(Bus bus);
  [[nodiscard]] LoudnessMeter loudness_meter(Bus bus);
  /// Hands the final mix, or one bus, to the callback.
  [[nodiscard]] MixTap tap(TapCallback callback, std::optional<Bus> bus = {});
  /// Records the final mix, or one bus, to a `.wav`, `.flac` or `.ogg` file.
  [[nodiscard]] Result<AudioRecorder> record_audio(std::string_view path, std::optional<Bus> bus = {});

  // Time

  /// Until the result is destroyed, this thread's calls are gathered. They then land together on one frame, or on `at`.
  [[nodiscard]] Batch batch(Frame at = kNow);
  /// Takes back a timed command or batch. False if it has already happened.
  bool cancel(Ticket ticket);

  int rate() const;
  int channels() const;
  /// How many frames have been handed to the output.
  Frame frame() const;
  /// The earliest frame that a command made now can still meet.
  Frame earliest_frame() const;
  /// A duration as the nearest number of engine frames.
  Frame to_frames(Seconds duration) const;

  // Reading

  VoiceState state(Voice voice) const;
  /// How far the voice has been mixed, in seconds of its clip. The player hears that a little later.
  Seconds position(Voice voice) const;
  /// Where the voice is in what the player hears now, in seconds of its clip. Lock-free.
  Seconds heard_position(Voice voice) const;
  /// The target's own volume as last set, whether or not a fade has got there.
  float volume(Target target) const;
  /// The same times the volumes of all that is above it, and 0 if any of that is muted.
  float effective_volume(Target target) const;
  /// Whether the target itself is muted or paused, whatever is above it.
  bool is_muted(Target target) const;
  bool is_paused(Target target) const;
  Stats stats() const;

  /// The next notification, if there is one. One about a voice comes once the player has heard its frame.
  std::optional<Notification> poll();

  /// With Config::record: writes all that has been played so far as a timeline, from which `sori render` makes the same
  /// mix bit for bit. Returns what the file lacks, such as a game's own effects. The recording goes on.
  /// A path that ends in ".zip" gets the audio files too. It reads them all, so call it where a wait does no harm.
  Result<std::vector<std::string>> save_recording(std::string_view path);

  // Output

  /// With manual or offline output, fills `out` with interleaved frames. One thread at a time.
  void render(std::span<float> out);

  /// The outputs, the choice among them, and the latency.
  Devices& devices();
  /// Fades out, stops time and releases the device, until resume(). Calls made meanwhile wait.
  void suspend();
  void resume();
  bool is_suspended() const;
  /// Tells the engine whether the game has the focus. See Config::mute_on_focus_loss.
  void set_focused(bool focused);

  /// The song time and beat that the player hears.
  SongClock& song_clock();

 private:
  friend EngineCore& core_of(const Engine& engine);

  std::unique_ptr<EngineCore> core_;
};

/// See Engine::batch. It must be destroyed on the thread that made it, before the engine. Batches may nest.
class SORI_API Batch {
 public:
  ~Batch();
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  /// Cancels the whole batch, if it was given a frame.
  Ticket ticket() const { return ticket_; }

 private:
  friend class Engine;
  Batch(EngineCore& core, Frame at);

  EngineCore& core_;
  Ticket ticket_;
};

}  // namespace sori
