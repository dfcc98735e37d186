#pragma once

#include <optional>

#include "stage/editors/document.hpp"
#include "stage/editors/seen_files.hpp"
#include "stage/units/pattern.hpp"

namespace sori::stage {

/// A pattern, and the waypoint that is selected in it.
class PatternDocument final : public DocumentOf<Pattern> {
 public:
  std::string extension() const override { return ".usp"; }
  Result<> open(const std::string& path) override;
  Result<> save(const std::string& path) override;
  std::vector<std::string> would_replace(const std::string& target) const override;

  std::vector<Waypoint>& waypoints() { return content().waypoints; }
  const std::vector<Waypoint>& waypoints() const { return content().waypoints; }

  /// Nothing only if there are no waypoints.
  std::optional<std::size_t> selected() const;
  void select(std::size_t index) { selected_ = index; }

  /// Adds a waypoint after the selected one, and selects it.
  Result<> add(Place place);
  void move_selected(Place place);
  void remove_selected();

 private:
  /// Past the end means the last.
  std::size_t selected_ = kMaxWaypoints;
  SeenFiles seen_;
};

}  // namespace sori::stage
