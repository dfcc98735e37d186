// Engine: music.

#include <fmt/core.h>

#include <utility>

#include "engine/calls/admission.hpp"
#include "engine/calls/playing.hpp"
#include "engine/music/music_book.hpp"

namespace sori {
namespace {

// Leaves a sound that can be played, or the name of a playlist.
Result<MusicSource> find_music(Engine& engine, EngineCore& core, const MusicSource& source, bool takes_playlist) {
  const std::string& name = source.name;
  Library& library = core.library;
  {
    const EngineCore::Lock lock(core);
    if (name.empty()) {
      if (library.find(source.sound) == nullptr) return fail("the sound is not loaded");
      return source;
    }
    if (core.music->has_playlist(name)) {
      if (!takes_playlist) return fail(fmt::format("\"{}\" is a playlist, where one sound is needed", name));
      return MusicSource(name);
    }
    if (const Sound sound = library.find_named(name)) return MusicSource(sound);
  }
  return load_named(engine, name).map([](Sound sound) { return MusicSource(sound); });
}

Result<> request_music(Engine& engine, EngineCore& core, MusicPiece::Kind kind, const MusicSource* source,
                       MusicOptions options) {
  const Check values = check(options.play)(kFadeRange, options.fade.value_or(Seconds(0)).count());
  if (!values.passed()) return fail(values.complaint());
  const bool is_stinger = kind == MusicPiece::Kind::kStinger;
  const Result<MusicSource> found = source != nullptr ? find_music(engine, core, *source, !is_stinger) : MusicSource();
  if (!found) return fail(found.error());
  if (!options.bridge.empty()) {
    const Result<MusicSource> bridge = find_music(engine, core, options.bridge, false);
    if (!bridge) return fail("the bridge: " + bridge.error().message);
    options.bridge = *bridge;
  }
  const EngineCore::Lock lock(core);
  return core.music->request(kind, *found, options);
}

}  // namespace

Result<> Engine::play_music(const MusicSource& music, const MusicOptions& options) {
  return logged(*core_, "play_music", request_music(*this, *core_, MusicPiece::Kind::kTrack, &music, options));
}

Result<> Engine::push_music(const MusicSource& music, const MusicOptions& options) {
  return logged(*core_, "push_music", request_music(*this, *core_, MusicPiece::Kind::kPush, &music, options));
}

Result<> Engine::pop_music(MusicTime at, std::optional<Seconds> fade) {
  return logged(*core_, "pop_music", request_music(*this, *core_, MusicPiece::Kind::kPop, nullptr, {at, fade}));
}

Result<> Engine::stop_music(MusicTime at, std::optional<Seconds> fade) {
  return logged(*core_, "stop_music", request_music(*this, *core_, MusicPiece::Kind::kStop, nullptr, {at, fade}));
}

Result<> Engine::play_stinger(const MusicSource& sound, MusicTime at, const PlayOptions& options) {
  const MusicOptions stinger{.at = at, .fade = options.fade, .play = options};
  return logged(*core_, "play_stinger", request_music(*this, *core_, MusicPiece::Kind::kStinger, &sound, stinger));
}

Result<> Engine::set_playlist(std::string_view name, Playlist playlist) {
  if (name.empty() || playlist.sounds.empty()) {
    return logged(*core_, "set_playlist", fail("a playlist needs a name and at least one sound"));
  }
  const EngineCore::Lock lock(*core_);
  core_->music->set_playlist(name, std::move(playlist));
  return {};
}

std::vector<MusicVoice> Engine::music() const {
  const EngineCore::Lock lock(*core_);
  core_->collect();
  // A timeline asks before each cue, so whether a playlist chose its next piece first does not vary with the block.
  core_->music->tend();
  return core_->music->voices();
}

}  // namespace sori
