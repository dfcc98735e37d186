#pragma once

#include <functional>
#include <map>

#include "stage/editors/document.hpp"
#include "stage/editors/seen_files.hpp"
#include "stage/units/unit_design.hpp"

namespace sori::stage {

/// A unit with its animations. Saving it saves the animations that have changed too: each in its own file, or beside
/// the unit as UNIT-STATE.ani if it has no file, if its file is installed content, or if the unit has a new path.
class UnitDocument final : public DocumentOf<UnitDesign> {
 public:
  /// Says why a unit that reads well still cannot be used, such as a sound that does not decode.
  using Check = std::function<Result<>(const UnitDesign&)>;

  explicit UnitDocument(std::string installed_folder, Check check = {})
      : installed_folder_(std::move(installed_folder)), check_(std::move(check)) {}

  std::string extension() const override { return ".unit"; }
  Result<> open(const std::string& path) override;
  Result<> save(const std::string& target) override;
  std::vector<std::string> would_replace(const std::string& target) const override;

  Result<> load_pattern(const std::string& path);
  /// Refused if a sound of the state is on a frame that the new animation lacks.
  Result<> load_animation(UnitState state, const std::string& path);
  Result<> save_animation(UnitState state, const std::string& path);
  /// Whether save_animation would replace something other than the state's own file.
  bool would_replace(UnitState state, const std::string& path) const;
  bool animation_unsaved(UnitState state) const;

  /// States that share a file change together.
  void set_animation(UnitState state, const Animation& animation);
  /// Takes the state's animation away, and the sounds on its frames.
  void remove_animation(UnitState state);
  /// These keep each sound on its frame. The new frame is the next cell of the sheet.
  void add_frame_after(UnitState state, int frame, int sheet_width, int sheet_height);
  void remove_frame(UnitState state, int frame);

 private:
  /// The file that each changed animation goes to when the unit is saved as `target`.
  std::map<UnitState, std::string> animation_targets(const std::string& target) const;
  std::vector<UnitState> states_sharing(UnitState state) const;
  Result<> write(UnitState state, const std::string& path);
  void note(const Linked<Animation>& animation);

  std::string installed_folder_;
  Check check_;
  SeenFiles seen_;
  /// What each animation's file held when last read or written.
  std::map<std::string, Animation> stored_;
};

}  // namespace sori::stage
