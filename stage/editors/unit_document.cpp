#include "stage/editors/unit_document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "stage/units/paths.hpp"

namespace sori::stage {
namespace {

bool is_on_frame_of(const UnitSound& sound, const std::vector<UnitState>& states) {
  return sound.trigger == SoundTrigger::kFrame && std::ranges::count(states, sound.state) > 0;
}

}  // namespace

Result<> UnitDocument::open(const std::string& path) {
  auto unit = read_unit(path);
  if (!unit) return fail(unit.error());
  if (const auto usable = check_ ? check_(*unit) : Result<>(); !usable)
    return fail(path + ": " + usable.error().message);
  start(std::move(*unit), path);
  seen_.note(path);
  for (const Linked<Animation>& animation : content().animations) note(animation);
  return {};
}

void UnitDocument::note(const Linked<Animation>& animation) {
  if (animation.path.empty()) return;
  stored_[animation.path] = animation.content;
  seen_.note(animation.path);
}

bool UnitDocument::animation_unsaved(UnitState state) const {
  const auto& [file, animation] = content().animation(state);
  const auto stored = stored_.find(file);
  return !animation.frames.empty() && (stored == stored_.end() || stored->second != animation);
}

std::vector<UnitState> UnitDocument::states_sharing(UnitState state) const {
  const std::string& file = content().animation(state).path;
  std::vector<UnitState> states;
  for (const UnitState other : kStates) {
    if (other == state || (!file.empty() && content().animation(other).path == file)) states.push_back(other);
  }
  return states;
}

std::map<UnitState, std::string> UnitDocument::animation_targets(const std::string& target) const {
  std::map<UnitState, std::string> targets;
  for (const UnitState state : kStates) {
    if (!animation_unsaved(state) || states_sharing(state).front() != state) continue;
    std::string file = content().animation(state).path;
    const bool is_copy = !path().empty() && target != path();
    if (file.empty() || is_copy || is_within(file, installed_folder_)) {
      const std::string stem = fmt::format("{}-{}", path_text(native_path(target).replace_extension()), name_of(state));
      file = stem + ".ani";
      for (int n = 2; std::ranges::count(content().animations, file, &Linked<Animation>::path) > 0; ++n) {
        file = fmt::format("{}-{}.ani", stem, n);
      }
    }
    targets[state] = file;
  }
  return targets;
}

bool UnitDocument::would_replace(UnitState state, const std::string& path) const {
  return seen_.is_foreign(path, content().animation(state).path);
}

std::vector<std::string> UnitDocument::would_replace(const std::string& target) const {
  std::vector<std::string> files;
  if (seen_.is_foreign(target, path())) files.push_back(target);
  for (const auto& [state, file] : animation_targets(target)) {
    if (would_replace(state, file)) files.push_back(file);
  }
  return files;
}

Result<> UnitDocument::write(UnitState state, const std::string& path) {
  const Linked<Animation> old = content().animation(state);
  if (auto written = write_animation(old.content, path); !written) return written;
  note({path, old.content});
  // Earlier versions move to the new file too, or an undo would aim the next save at the old one.
  history().rewrite([&, states = states_sharing(state)](UnitDesign& version) {
    for (const UnitState sharer : states) {
      Linked<Animation>& animation = version.animation(sharer);
      if (animation.path == old.path && !animation.content.frames.empty()) animation.path = path;
    }
  });
  return {};
}

Result<> UnitDocument::save(const std::string& target) {
  // Animations go first, so that the unit never names a file that is not there.
  for (const auto& [state, file] : animation_targets(target)) {
    if (auto written = write(state, file); !written) return written;
  }
  return write_unit(content(), target).map([&] {
    mark_saved(target);
    seen_.note(target);
  });
}

Result<> UnitDocument::save_animation(UnitState state, const std::string& path) {
  for (const UnitState other : kStates) {
    if (content().animation(other).path == path && content().animation(state).path != path) {
      return fail(fmt::format("{} is this unit's {} animation. Choose another name.", path, name_of(other)));
    }
  }
  return write(state, path);
}

Result<> UnitDocument::load_pattern(const std::string& path) {
  return read_pattern(path).map([&](Pattern pattern) { content().pattern = {path, std::move(pattern)}; });
}

Result<> UnitDocument::load_animation(UnitState state, const std::string& path) {
  auto animation = read_animation(path);
  if (!animation) return fail(animation.error());
  UnitDesign unit = content();
  unit.animation(state).path = path;
  for (Linked<Animation>& sharer : unit.animations) {
    if (sharer.path == path) sharer.content = *animation;
  }
  for (const UnitSound& sound : unit.sounds) {
    if (sound.trigger == SoundTrigger::kFrame &&
        sound.frame >= std::ssize(unit.animation(sound.state).content.frames)) {
      return fail(fmt::format("{} has no frame {}, which a sound is on. Move or remove the sound first.", path,
                              sound.frame + 1));
    }
  }
  if (const auto usable = check_ ? check_(unit) : Result<>(); !usable)
    return fail(path + ": " + usable.error().message);
  content() = std::move(unit);
  note(content().animation(state));
  return {};
}

void UnitDocument::set_animation(UnitState state, const Animation& animation) {
  for (const UnitState sharer : states_sharing(state)) content().animation(sharer).content = animation;
}

void UnitDocument::remove_animation(UnitState state) {
  content().animation(state) = {};
  std::erase_if(content().sounds, [&](const UnitSound& sound) { return is_on_frame_of(sound, {state}); });
}

void UnitDocument::add_frame_after(UnitState state, int frame, int sheet_width, int sheet_height) {
  Animation animation = content().animation(state).content;
  if (animation.frames.size() >= kMaxAnimationFrames) return;
  AnimationFrame next = animation.frames[frame];
  next.comment = {};
  if (next.x + 2 * next.width <= sheet_width) {
    next.x += next.width;
  } else if (next.y + 2 * next.height <= sheet_height) {
    next.x = 0;
    next.y += next.height;
  }
  animation.frames.insert(animation.frames.begin() + frame + 1, next);
  set_animation(state, animation);
  const std::vector<UnitState> states = states_sharing(state);
  for (UnitSound& sound : content().sounds) {
    if (is_on_frame_of(sound, states) && sound.frame > frame) ++sound.frame;
  }
}

void UnitDocument::remove_frame(UnitState state, int frame) {
  Animation animation = content().animation(state).content;
  if (animation.frames.size() <= 1) return;
  animation.frames.erase(animation.frames.begin() + frame);
  set_animation(state, animation);
  const std::vector<UnitState> states = states_sharing(state);
  std::erase_if(content().sounds, [&](const UnitSound& s) { return is_on_frame_of(s, states) && s.frame == frame; });
  for (UnitSound& sound : content().sounds) {
    if (is_on_frame_of(sound, states) && sound.frame > frame) --sound.frame;
  }
}

}  // namespace sori::stage
