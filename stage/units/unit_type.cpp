#include "stage/units/unit_type.hpp"

#include "sori/engine.hpp"

namespace sori::stage {

UnitType::UnitType(Engine& audio, UnitDesign design)
    : audio_(audio), design_(std::move(design)), route_(design_.pattern.content, design_.speed, design_.loop) {}

UnitType::~UnitType() {
  for (const Sound file : files_) {
    if (file) audio_.unload(file);
  }
}

Result<std::shared_ptr<const UnitType>> UnitType::make(Engine& audio, UnitDesign design) {
  std::shared_ptr<UnitType> type(new UnitType(audio, std::move(design)));
  for (const UnitSound& sound : type->design_.sounds) {
    const Result<Sound> file = sound.in_bank ? Sound() : audio.load(sound.source);
    if (!file) return fail(file.error());
    type->files_.push_back(*file);
  }
  return type;
}

Result<std::shared_ptr<const UnitType>> UnitType::load(Engine& audio, const std::string& path) {
  return read_unit(path).and_then([&](UnitDesign design) {
    return make(audio, std::move(design)).map_error([&](const Error& error) {
      return Error{path + ": " + error.message};
    });
  });
}

}  // namespace sori::stage
