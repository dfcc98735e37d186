#include "bank/design/curve_reader.hpp"

#include <fmt/core.h>

#include "base/ranges.hpp"
#include "sori/voice.hpp"

namespace sori {
namespace {

bool add_curve_point(Curve& curve, JsonValue parameter, std::optional<double> value) {
  const auto at = parameter.number(-kMaxParameter, kMaxParameter);
  if (!at || !value) return false;
  if (!curve.points.empty() && *at <= curve.points.back().parameter) {
    parameter.problem(fmt::format("the points must go up, and {} follows {}", *at, curve.points.back().parameter));
  }
  curve.points.push_back({*at, *value});
  return true;
}

void read_curve(JsonValue list, Curve curve, double min, double max, DesignNode& node) {
  const std::vector<JsonValue> points = list.items();
  if (!list.is(JsonType::kList)) return;
  if (points.empty() || points.size() > kMaxCurvePoints) {
    return list.problem(fmt::format("a curve has from 1 to {} points", kMaxCurvePoints));
  }
  for (const JsonValue point : points) {
    const std::vector<JsonValue> pair = point.is(JsonType::kList) ? point.items() : std::vector<JsonValue>();
    if (pair.size() != 2) return point.problem("a point is [the parameter's value, the setting], such as [3000, 1.5]");
    add_curve_point(curve, pair[0], pair[1].number(min, max));
  }
  node.curves.push_back(std::move(curve));
}

// Each layer is alone at its own value, and crossfades with its neighbours at constant power.
void read_blend(JsonValue list, const std::string& parameter, const DesignNode& node, Design& design) {
  const std::vector<JsonValue> values = list.items();
  if (!list.is(JsonType::kList)) return;
  if (node.kind != DesignNode::Kind::kLayers) return list.problem(R"(a blend needs "layers")");
  if (values.size() != node.children.size()) {
    return list.problem(fmt::format("give one value for each of the {} layers", node.children.size()));
  }
  Curve peaks;
  for (const JsonValue value : values) {
    if (!add_curve_point(peaks, value, 0)) return;
  }
  for (std::size_t layer = 0; layer < values.size(); ++layer) {
    Curve curve{.parameter = parameter, .sets = Curve::Sets::kPower};
    for (std::size_t i = layer == 0 ? 0 : layer - 1; i <= layer + 1 && i < values.size(); ++i) {
      curve.points.push_back({peaks.points[i].parameter, i == layer ? 1.0 : 0.0});
    }
    design.nodes[node.children[layer]].curves.push_back(std::move(curve));
  }
}

}  // namespace

void read_curves(JsonValue curves, DesignNode& node, Design& design, BankTable& table, BankReader& bank) {
  for (const JsonValue member : curves.members()) {
    if (member.key().empty()) member.problem("a parameter needs a name");
    table.parameter_names.add(member.key());
    const std::string name(member.key());
    JsonFields fields(member);
    read_curve(fields["volume"], {name, Curve::Sets::kVolume}, 0, kMaxVolume, node);
    read_curve(fields["pitch"], {name, Curve::Sets::kPitch}, kMinPitch, kMaxPitch, node);
    // 0 means "off" elsewhere, and no line leads there.
    read_curve(fields["low_pass"], {name, Curve::Sets::kLowPass}, 1, kMaxFilterHz, node);
    read_curve(fields["high_pass"], {name, Curve::Sets::kHighPass}, 0, kMaxFilterHz, node);
    for (const JsonValue send : fields["sends"].members()) {
      const auto bus = bank.find_bus(send.key(), send);
      read_curve(send, {name, Curve::Sets::kSend, bus.value_or(0)}, 0, kMaxSendLevel, node);
    }
    read_blend(fields["blend"], name, node, design);
    fields.finish("a parameter's curves");
  }
}

}  // namespace sori
