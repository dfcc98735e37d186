#include "stage/editors/pattern_document.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace sori::stage {

Result<> PatternDocument::open(const std::string& path) {
  return read_pattern(path).map([&](Pattern pattern) {
    start(std::move(pattern), path);
    selected_ = kMaxWaypoints;
    seen_.note(path);
  });
}

Result<> PatternDocument::save(const std::string& path) {
  return write_pattern(content(), path).map([&] {
    mark_saved(path);
    seen_.note(path);
  });
}

std::vector<std::string> PatternDocument::would_replace(const std::string& target) const {
  if (seen_.is_foreign(target, path())) return {target};
  return {};
}

std::optional<std::size_t> PatternDocument::selected() const {
  if (waypoints().empty()) return {};
  return std::min(selected_, waypoints().size() - 1);
}

Result<> PatternDocument::add(Place place) {
  if (waypoints().size() >= kMaxWaypoints)
    return fail(fmt::format("A pattern has at most {} waypoints.", kMaxWaypoints));
  selected_ = selected() ? *selected() + 1 : 0;
  waypoints().insert(waypoints().begin() + static_cast<std::ptrdiff_t>(selected_),
                     {.state = selected_ == 0 ? UnitState::kIdle : UnitState::kWalk});
  move_selected(place);
  return {};
}

void PatternDocument::move_selected(Place place) {
  // Adding 0 turns -0 into 0, which reads better in a file.
  const auto limited = [](float pixels) { return std::clamp(pixels, -kMaxPixels, kMaxPixels) + 0.0F; };
  if (const auto index = selected()) waypoints()[*index].place = {limited(place.x), limited(place.y)};
}

void PatternDocument::remove_selected() {
  const auto index = selected();
  if (!index) return;
  waypoints().erase(waypoints().begin() + static_cast<std::ptrdiff_t>(*index));
  selected_ = std::max<std::size_t>(*index, 1) - 1;
}

}  // namespace sori::stage
