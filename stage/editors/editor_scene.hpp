#pragma once

#include <optional>
#include <string>
#include <vector>

#include "stage/editors/questions.hpp"
#include "stage/frame/stage.hpp"

namespace sori::stage {

inline constexpr float kPanelGap = 8;
inline const std::vector<std::string> kAudioExtensions{".wav", ".ogg", ".flac", ".mp3", ".opus", ".aiff", ".aif"};

/// What both editors are: a bar of file commands with their keys and questions, over an area that edits a document.
class EditorScene : public Scene {
 public:
  Result<> init(const Arguments& arguments) final;
  bool handle(const Event& event) final;
  void render(const Canvas& canvas) final;
  bool may_leave() final;

 protected:
  /// Opens the document. The engine has the 2D preset by then, with the listener at the centre.
  virtual Result<> begin(const Arguments& arguments) = 0;
  virtual Document& document() = 0;
  virtual void draw(const Canvas& canvas, Rect area) = 0;
  virtual bool handle_own(const Event& event) = 0;
  /// Whether the pointer is in the middle of an edit, which is to be one step for undo.
  virtual bool is_dragging() const { return false; }

  FileFlow& flow() { return *flow_; }
  /// The path of a file in the editors' content.
  std::string sample(const std::string& name) const;

 private:
  bool handle_shortcut(const Event& event);
  void draw_bar(Rect area);
  std::string document_name();

  std::optional<FileFlow> flow_;
  std::optional<Questions> questions_;
};

}  // namespace sori::stage
