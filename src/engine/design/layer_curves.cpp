#include "engine/design/layer_curves.hpp"

#include <algorithm>
#include <utility>

namespace sori {

LayerCurves::LayerCurves(std::shared_ptr<const Design> plan, std::shared_ptr<const std::vector<Bus>> bank_buses,
                         int node, NameMap<GlobalParameter>& globals)
    : design(std::move(plan)), buses(std::move(bank_buses)) {
  for (int number = node; number >= 0; number = design->nodes[number].parent) {
    for (const Curve& curve : design->nodes[number].curves) {
      GlobalParameter* const global = &globals[curve.parameter];
      all.push_back({&curve, global});
      if (std::ranges::find(parameters, global) == parameters.end()) parameters.push_back(global);
      if (std::ranges::none_of(settings, [&](const Curve* other) { return sets_the_same(curve, *other); }))
        settings.push_back(&curve);
    }
  }
}

}  // namespace sori
