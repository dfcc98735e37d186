#pragma once

#include <gmock/gmock.h>

#include <string>

#include "stage/bullets/bullet_field.hpp"

namespace sori::stage {

/// A document whose top action starts on line 2.
inline std::string document(const std::string& top, const std::string& others = "") {
  return "<bulletml>\n<action label=\"top\">" + top + "</action>\n" + others + "</bulletml>\n";
}

/// One gun at the centre, which fires a single round at a target below it.
struct Range {
  explicit Range(std::shared_ptr<const Barrage> barrage, const FieldRules& rules = {})
      : field(rules), gun{.barrage = std::move(barrage), .rest = 1'000'000} {
    field.aim_at({0, 300});
  }
  explicit Range(const std::string& xml, const std::string& looks = "", const FieldRules& rules = {})
      : Range(parse_barrage(xml, looks, "a.xml").value(), rules) {}

  std::span<Bullet> run(int frames) {
    for (int i = 0; i < frames; ++i) {
      field.fire(gun, {});
      field.update();
      fired += field.newborn().size();
    }
    return field.bullets();
  }

  std::string fault() { return field.take_fault().value_or(Error{}).message; }

  BulletField field;
  Gun gun;
  std::size_t fired = 0;
};

}  // namespace sori::stage
