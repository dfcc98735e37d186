// Reads arbitrary bytes as the stage's files. What loads must run, and must come back the same once it is saved.
#include <cmath>

#include "readers.hpp"
#include "sori/engine.hpp"
#include "stage/bullets/barrage.hpp"
#include "stage/bullets/bullet_field.hpp"
#include "stage/units/unit.hpp"

namespace sori::fuzz {
namespace {

// The files that the seeds name are beside it.
const std::string& input_path() {
  static const std::string path = SORI_FUZZ_SEEDS "/input";
  return path;
}

template <class Content>
const Result<Content>& named_in_any_error(const Result<Content>& result) {
  require(result || result.error().message.find("input") != std::string::npos);
  return result;
}

void require_finite(stage::Place place) { require(std::isfinite(place.x) && std::isfinite(place.y)); }

void run_unit(const std::shared_ptr<const stage::UnitType>& type) {
  stage::Unit unit(type);
  for (int step = 0; step < 60; ++step) {
    if (step % 12 == 11) unit.request(static_cast<stage::UnitState>(step / 12));
    unit.update(Seconds(step % 7 * 0.05));
    require_finite(unit.place());
    require(unit.frame() != nullptr || unit.animation().frames.empty());
  }
}

void run_barrage(const std::shared_ptr<const stage::Barrage>& barrage) {
  stage::BulletField field;
  stage::Gun gun{barrage};
  field.aim_at({10, 200});
  for (int frame = 0; frame < 40 && field.bullets().size() < 500; ++frame) {
    field.fire(gun, {0, -100});
    field.update();
    for (const stage::Bullet& bullet : field.bullets()) require_finite(bullet.place);
  }
}

}  // namespace

Result<> read_pattern(std::string_view input) {
  return named_in_any_error(stage::parse_pattern(input, input_path())).map([](const stage::Pattern& pattern) {
    require(stage::parse_pattern(stage::format_pattern(pattern), input_path()).value() == pattern);
    for (const bool loop : {false, true}) {
      const stage::Route route(pattern, stage::kDefaultSpeed, loop);
      for (const double share : {0.0, 0.3, 1.0, 7.5}) require_finite(route.at(share * route.length()).place);
    }
  });
}

Result<> read_animation(std::string_view input) {
  return named_in_any_error(stage::parse_animation(input, input_path())).map([](const stage::Animation& animation) {
    require(stage::parse_animation(stage::format_animation(animation, input_path()), input_path()).value() ==
            animation);
  });
}

Result<> read_unit(std::string_view input) {
  return named_in_any_error(stage::parse_unit(input, input_path())).and_then([](const stage::UnitDesign& design) {
    require(stage::parse_unit(stage::format_unit(design, input_path()), input_path()).value() == design);
    Engine engine({.output = Output::kOffline,
                   .max_voices = 16,
                   .max_queued = 256,
                   .max_scheduled = 16,
                   .log = [](LogLevel, std::string_view) {}});
    return stage::UnitType::make(engine, design).map(run_unit);
  });
}

Result<> read_bulletml(std::string_view input) {
  return named_in_any_error(stage::parse_barrage(input, "", input_path() + ".xml")).map(run_barrage);
}

Result<> read_looks(std::string_view input) {
  constexpr std::string_view kTwoLabels = R"(<bulletml><action label="top">
    <fire><bullet label="seed"/></fire><fire><bullet label="Big one"/></fire><fire><bullet/></fire></action></bulletml>)";
  return named_in_any_error(stage::parse_barrage(kTwoLabels, input, input_path() + ".xml")).map(run_barrage);
}

}  // namespace sori::fuzz
