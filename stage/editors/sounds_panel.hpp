#pragma once

#include "sori/bank.hpp"
#include "stage/editors/file_flow.hpp"
#include "stage/editors/unit_document.hpp"

namespace sori::stage {

/// The unit editor's list of sounds, each on a state or on a frame of its animation.
class SoundsPanel {
 public:
  SoundsPanel(Engine& audio, UnitDocument& document, FileFlow& flow)
      : audio_(audio), document_(document), flow_(flow) {}

  /// A new sound goes on `state`. True if a bank has been loaded since the last call.
  bool draw(UnitState state);

 private:
  std::vector<UnitSound>& sounds() { return document_.content().sounds; }
  void draw_commands(UnitState state);
  void draw_moment(UnitSound& sound);
  void draw_source(std::size_t index);
  /// Asks for an audio file that decodes.
  void pick_audio(const std::string& start, const std::function<void(const std::string&)>& use);

  Engine& audio_;
  UnitDocument& document_;
  FileFlow& flow_;
  Bank bank_;
  bool has_new_bank_ = false;
};

}  // namespace sori::stage
