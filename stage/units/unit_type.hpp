#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sori/handles.hpp"
#include "sori/result.hpp"
#include "stage/units/route.hpp"
#include "stage/units/unit_design.hpp"

namespace sori {
class Engine;
}

namespace sori::stage {

/// A design with its sounds loaded, for any number of units to share. It must not outlive the engine.
class UnitType {
 public:
  /// A sound from a bank is looked up each time it plays, so the bank may come later.
  static Result<std::shared_ptr<const UnitType>> make(Engine& audio, UnitDesign design);
  /// The same from a `.unit` file.
  static Result<std::shared_ptr<const UnitType>> load(Engine& audio, const std::string& path);

  /// Unloads the sounds, which fades out those that nothing else has loaded.
  ~UnitType();
  UnitType(const UnitType&) = delete;
  UnitType& operator=(const UnitType&) = delete;

  Engine& audio() const { return audio_; }
  const UnitDesign& design() const { return design_; }
  const Route& route() const { return route_; }
  /// For design().sounds[index]. Empty for a sound from a bank.
  Sound file(std::size_t index) const { return files_[index]; }

 private:
  UnitType(Engine& audio, UnitDesign design);

  Engine& audio_;
  UnitDesign design_;
  Route route_;
  std::vector<Sound> files_;
};

}  // namespace sori::stage
