#include "engine/core.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/buses/racks.hpp"
#include "engine/checks.hpp"
#include "engine/music/mix_states.hpp"
#include "engine/music/music_book.hpp"
#include "engine/output/engine_output.hpp"
#include "engine/recording/recorder.hpp"

namespace sori {
namespace {

constexpr std::chrono::milliseconds kServicePeriod{50};

// Every voice can end at once and be told of. Offline, a single pull can also span all that was queued and scheduled.
std::size_t inbox_limit(const Config& config) {
  return config.output == Output::kOffline ? 2 * std::size_t{max_voice_handles(config)} : config.max_voices + 4096;
}

}  // namespace

EngineCore::EngineCore(Config wanted)
    : logger(wanted.log),
      config(checked(std::move(wanted), logger)),
      store(config, logger),
      mixer(config),
      renderer(mixer, config.rate),
      groups(mixer),
      voices(config, mixer),
      dispatcher(config, mixer, renderer, voices, groups),
      library(*this),
      routing(*this),
      design_player(*this, max_voice_handles(config)),
      inbox(inbox_limit(config)),
      racks(std::make_unique<Racks>(*this)) {
  music = std::make_unique<MusicBook>(*this);
  mix_states = std::make_unique<MixStates>();
  if (config.record) recorder = std::make_unique<Recorder>(*this);
  mixer.feedback().tape = recorder.get();
  output = std::make_unique<EngineOutput>(*this);
  if (config.output != Output::kOffline) service_ = steady_host_clock().repeat([this] { return serve(); });
}

EngineCore& core_of(const Engine& engine) { return *engine.core_; }

EngineCore::~EngineCore() {
  store.cancel_loads();
  service_.reset();
  racks->close();
  output.reset();
}

void EngineCore::pull(std::span<float> out, int channels) {
  const auto start = std::chrono::steady_clock::now();
  renderer.pull(out, channels);
  busy_ += std::chrono::steady_clock::now() - start;
  busy_frames_ += out.size() / channels;
  if (busy_frames_ < static_cast<std::size_t>(config.rate / 4)) return;
  const double played = static_cast<double>(std::exchange(busy_frames_, 0)) / config.rate;
  cpu_load.store(static_cast<float>(Seconds(std::exchange(busy_, {})).count() / played), std::memory_order_relaxed);
}

// Frees what has ended even if the game never polls.
HostTime EngineCore::serve() {
  const Lock lock(*this);
  collect();
  music->tend();
  return HostTime::clock::now() + kServicePeriod;
}

void EngineCore::collect() {
  bool any = false;
  mixer.feedback().drain([&](const Event& event) {
    receive(event);
    any = true;
  });
  dispatcher.catch_up();
  racks->collect();
  if (recorder) recorder->collect();
  if (any) library.trim();
  report_spoilt_blocks();
}

// The count has to double between messages, so that a fault that lasts does not flood the log.
void EngineCore::report_spoilt_blocks() {
  const std::uint64_t count = mixer.feedback().spoilt_blocks.get();
  if (count <= 2 * spoilt_blocks_reported_) return;
  spoilt_blocks_reported_ = count;
  complain(fmt::format(
      "the mix was not finite, and {} of its blocks had been silenced by frame {}; this is a fault in Sori, unless "
      "the game has written over its memory",
      count, mixer.frontier()));
}

void EngineCore::receive(const Event& event) {
  Notification notification{.kind = event.kind,
                            .voice = event.voice,
                            .frame = event.frame,
                            .position = Seconds(event.position),
                            .reason = event.reason,
                            .state = event.state,
                            .fate = event.fate};
  if (const VoiceRecord* const record = voices.find(event.voice)) {
    const std::uint32_t index = record->family.sound;
    notification.sound = library[index].handle;
    if (event.kind == Notification::Kind::kMarker) {
      // The file may have been edited since the voice began.
      const std::vector<Marker>& markers = library[record->audio()].clip->info.markers;
      if (event.marker < markers.size()) notification.text = markers[event.marker].name;
    }
    const std::uint32_t source = record->source;
    if (source != kNoIndex) notification.voice = design_player.lead_of(event.voice);
    if (event.kind == Notification::Kind::kFinished) {
      stolen_voices += event.reason == EndReason::kStolen ? 1 : 0;
      late_voices += event.reason == EndReason::kTooLate ? 1 : 0;
      routing.drop_sends(true, event.voice.index);
      world.profiles.release(record->profile);
      leave_emitter(record->family.emitter);
      voices.close(event.voice.index, event.frame);
      library.voice_ended(index);
      if (source != kNoIndex) {
        library.voice_ended(source);
        design_player.voice_ended(event.voice.index);
      }
      // The game knows only the lead, which is the last layer to end.
      if (notification.voice != event.voice || record->is_hidden()) return;
      fates.add(event.voice, notification.sound, event.fate, event.frame);
    }
  }
  inbox.add_heard(std::move(notification));
}

void EngineCore::complain(std::string message) {
  complaints_.push_back(std::move(message));
  has_chores_ = true;
}

void EngineCore::free_group(std::uint32_t index) {
  routing.drop_sends(false, index);
  // Orders that were scheduled for it must not find it, now that its links and sends may be used again.
  dispatcher.send_urgent({{.verb = Verb::kForget, .target = Sound{index, 0}}});
  groups.free(index);
}

void EngineCore::leave_emitter(std::uint32_t index) {
  if (index != kNoIndex && --groups[index].users == 0) free_group(index);
}

void EngineCore::discard(std::shared_ptr<const void> thing) {
  if (thing == nullptr) return;
  discarded_.push_back(std::move(thing));
  has_chores_ = true;
}

void EngineCore::unlock_and_do_chores() {
  const std::vector<std::string> complaints = std::exchange(complaints_, {});
  const auto discarded = std::exchange(discarded_, {});
  has_chores_ = false;
  mutex_.unlock();
  for (const std::string& message : complaints) logger.error(message);
}

}  // namespace sori
