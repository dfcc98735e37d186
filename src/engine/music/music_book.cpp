#include "engine/music/music_book.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/calls/playing.hpp"
#include "engine/core.hpp"
#include "engine/output/engine_output.hpp"

namespace sori {
namespace {

using PieceKind = MusicPiece::Kind;
using PieceStage = MusicPiece::Stage;

constexpr const char* kMusicRefused = "the engine has no room for it";

// A playlist's track has no generation, so the two kinds never meet.
std::uint64_t track_of(Sound sound) { return std::uint64_t{sound.generation} << 32 | sound.index; }

MusicPiece::Change change_of(PieceKind kind, const MusicOptions& options, int rate) {
  const bool abrupt = options.at.point == MusicPoint::kAtOnce && kind != PieceKind::kStinger;
  const Seconds fade = options.fade.value_or(abrupt ? kMusicFade : Seconds(0));
  return {options.at.point, std::llround(fade.count() * rate), options.fade.has_value(), options.equal_power};
}

// For a piece that something follows.
PlayOptions played_once(const PlayOptions& play) {
  return {.volume = play.volume, .pitch = play.pitch, .loop = false, .bus = play.bus};
}

}  // namespace

MusicBook::MusicBook(EngineCore& core) : core_(core), random_(core.config.seed, 0) {}

void MusicBook::set_playlist(std::string_view name, Playlist playlist) {
  const auto [entry, is_new] = playlists_.try_emplace(std::string(name), NamedPlaylist{});
  if (is_new) entry->second.track = ++playlist_tracks_;
  entry->second.playlist = std::move(playlist);
}

Sound MusicBook::find(const MusicSource& member) const {
  if (!member.name.empty()) return core_.library.find_id(member.name);
  return core_.library.find(member.sound) != nullptr ? member.sound : Sound();
}

// An empty handle at the end of the playlist, or for a piece that is not loaded.
Sound MusicBook::advance(Run& run) {
  std::vector<MusicSource>& sounds = run.playlist.sounds;
  const bool again = run.next == sounds.size();
  if (again && !run.playlist.loop) return {};
  if (again) run.next = 0;
  if (run.next == 0 && run.playlist.shuffle) {
    // std::shuffle differs between standard libraries, and a seed must give one order. The piece just played is last
    // in the list, and is left out of the first draw.
    for (std::size_t i = 0; i + 1 < sounds.size(); ++i) {
      std::swap(sounds[i], sounds[i + random_.below(sounds.size() - i - (again && i == 0 ? 1 : 0))]);
    }
  }
  return find(sounds[run.next++]);
}

// In an open batch. Null if the sound cannot be played.
MusicBook::Entry* MusicBook::add(PieceKind kind, std::uint64_t track, Sound sound, PlayOptions play,
                                 std::shared_ptr<const TempoMap> tempo) {
  std::vector<Voice> voices;
  if (kind != PieceKind::kStop && kind != PieceKind::kPop) {
    const SoundRecord* const record = core_.library.find(sound);
    if (record == nullptr) return nullptr;
    const SoundSettings& settings = record->settings;
    if (!play.loop && !play.loop_count && !play.loop_region && kind != PieceKind::kStinger) {
      play.loop = settings.loop || settings.music_loops;
    }
    if (!play.bus && !settings.bus) play.bus = core_.groups.find_bus("music");
    if (!tempo) tempo = settings.tempo;
    play.at = kNow;
    play.fade.reset();
    const std::size_t before = core_.dispatcher.batched().size();
    start_sound(core_, sound, play);
    for (Command& command : core_.dispatcher.batched().subspan(before)) {
      if (command.order.verb != Verb::kPlay) continue;
      command.order.other = kConducted;
      // A piece must not be turned down by a copy of itself that it replaces.
      if (kind != PieceKind::kStinger) command.launch.overlap_gain = 1;
      for_each_voice_of(command, [&](Voice voice) { voices.push_back(voice); });
      core_.mixer.history().set_due(command.order.target.index, kNever);
    }
    if (voices.empty()) return nullptr;
  }

  Entry& entry = entries_.emplace_back();
  entry.sound = sound;
  MusicPiece& piece = entry.piece;
  piece.kind = kind;
  piece.track = track;
  piece.serial = ++serials_;
  piece.has_tempo = tempo != nullptr;
  for (const Voice voice : voices) piece.parts.push_back({voice});
  if (!voices.empty() && kind != PieceKind::kStinger) {
    piece.song = core_.output->song_clock().offer(voices.front(), tempo ? *tempo : TempoMap());
  }
  return &entry;
}

void MusicBook::send(Entry& entry, Frame at) {
  MusicPiece& piece = entry.piece;
  const Target master = core_.groups.master();
  // Aimed at its voice, it cannot overtake the play.
  Command command{{.verb = Verb::kAddPiece, .target = piece.parts.empty() ? master : piece.parts.front().voice}};
  command.piece = &piece;
  core_.dispatcher.send_urgent(command);
  if (piece.kind == PieceKind::kSequel) return;
  entry.ticket = core_.dispatcher.send({.verb = Verb::kConduct, .target = master, .other = piece.serial, .at = at});
}

void MusicBook::send_sequel(Entry& entry, Entry& before) {
  entry.piece.follows = before.piece.serial;
  entry.piece.change = {.on = MusicPoint::kEnd};
  before.sequel = &entry;
  send(entry, kNow);
}

// A game may ask for its music on every frame, which should cost no voice. In any doubt, the conductor decides.
bool MusicBook::is_surely_playing(std::uint64_t track) const {
  return core_.dispatcher.stops_are_done() && !change_waits() && std::ranges::any_of(entries_, [&](const Entry& entry) {
           return entry.piece.stage == PieceStage::kCurrent && entry.piece.track == track && entry.piece.goes_on;
         });
}

bool MusicBook::change_waits() const {
  return std::ranges::any_of(entries_, [](const Entry& entry) {
    const PieceStage stage = entry.piece.stage;
    // A sequel that has been current waits only for a pop.
    const bool is_request = entry.piece.kind != PieceKind::kSequel || entry.piece.goes_on;
    return is_request && (stage == PieceStage::kSent || stage == PieceStage::kWaiting);
  });
}

Result<> MusicBook::request(PieceKind kind, const MusicSource& source, const MusicOptions& options) {
  tend();
  PlayOptions play = options.play;
  if (options.loop) play.loop = options.loop;
  Sound sound = source.sound;
  const auto named = playlists_.find(source.name);
  const std::uint64_t track = named != playlists_.end() ? named->second.track : track_of(sound);
  if (kind == PieceKind::kTrack && options.at.frame == kNow && is_surely_playing(track)) return {};
  std::shared_ptr<Run> run;
  if (named != playlists_.end()) {
    run = std::make_shared<Run>(Run{named->second.playlist, played_once(play)});
    run->playlist.loop = play.loop.value_or(run->playlist.loop);
    play.loop = false;
    while (!sound && run->next < run->playlist.sounds.size()) sound = advance(*run);
    if (!sound) return fail("none of the playlist's sounds is loaded");
  }

  const Dispatcher::Together together(core_.dispatcher);
  Entry* const bridge = options.bridge.sound ? add(kind, track, options.bridge.sound, played_once(play), {}) : nullptr;
  Entry* const entry = add(bridge != nullptr ? PieceKind::kSequel : kind, track, sound, play, options.tempo);
  if (Entry* const first = bridge != nullptr ? bridge : entry) {
    first->piece.change = change_of(kind, options, core_.config.rate);
    send(*first, options.at.frame);
  }
  if (entry != nullptr) {
    entry->run = std::move(run);
    if (bridge != nullptr) send_sequel(*entry, *bridge);
  }
  if (entry == nullptr) return fail(kMusicRefused);
  return {};
}

// A piece that cannot be played is skipped, until all of them have been tried.
void MusicBook::queue_next(Entry& entry) {
  Run& run = *entry.run;
  const Dispatcher::Together together(core_.dispatcher);
  Entry* next = nullptr;
  while (next == nullptr && run.misses++ < 2 * run.playlist.sounds.size()) {
    next = add(PieceKind::kSequel, entry.piece.track, advance(run), run.play, {});
  }
  if (next != nullptr) {
    next->run = entry.run;
    send_sequel(*next, entry);
  } else {
    entry.run.reset();
  }
}

void MusicBook::tend() {
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    if (entry->piece.stage != PieceStage::kDone) {
      ++entry;
      continue;
    }
    if (entry->piece.song) entry->piece.song->offered = false;
    if (entry->run && entry->piece.began) entry->run->misses = 0;
    for (Entry& other : entries_) {
      if (other.sequel == &*entry) other.sequel = nullptr;
    }
    entry = entries_.erase(entry);
  }
  for (Entry& entry : entries_) {
    // A stop or a pop has no voice whose end would tell the conductor.
    if (entry.ticket && !core_.dispatcher.is_waiting(entry.ticket) && entry.piece.stage == PieceStage::kSent)
      entry.piece.cancelled = true;
    if (entry.run && entry.sequel == nullptr && entry.piece.stage == PieceStage::kCurrent) queue_next(entry);
  }
}

bool MusicBook::has_playlist_running() const {
  return std::ranges::any_of(entries_, [](const Entry& entry) { return entry.run != nullptr; });
}

std::vector<MusicVoice> MusicBook::voices() const {
  const bool waits = change_waits();
  std::vector<MusicVoice> voices;
  for (const Entry& entry : entries_) {
    const PieceStage stage = entry.piece.stage;
    if (entry.piece.parts.empty() || stage == PieceStage::kDone) continue;
    const Voice voice = entry.piece.parts.front().voice;
    if (core_.voices.find(voice) == nullptr) continue;
    const Segment course = core_.mixer.history().latest(voice.index);
    const MusicVoice::Role role = stage == PieceStage::kCurrent   ? MusicVoice::Role::kCurrent
                                  : stage == PieceStage::kLeaving ? MusicVoice::Role::kLeaving
                                  : stage == PieceStage::kPushed  ? MusicVoice::Role::kPushed
                                                                  : MusicVoice::Role::kWaiting;
    const bool repeats = course.loop_exit == kNever || (entry.run && entry.run->playlist.loop);
    const bool endless = stage == PieceStage::kCurrent ? course.state == VoiceState::kPaused || (repeats && !waits)
                                                       : stage == PieceStage::kPushed && !waits;
    voices.push_back({voice, entry.sound, role, endless});
  }
  return voices;
}

}  // namespace sori
