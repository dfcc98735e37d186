#include "engine/design/parameter_book.hpp"

#include <fmt/core.h>

#include "bank/design/design.hpp"
#include "engine/core.hpp"
#include "engine/recording/recorder.hpp"

namespace sori {

bool ParameterBook::has_room() const {
  if (!free_.empty() || names_.size() < kMaxParameters) return true;
  core_.complain(fmt::format("there can be at most {} parameters, counting those of single voices", kMaxParameters));
  return false;
}

ParameterBook::Entry ParameterBook::open(const std::string& name, const LiveParameter* replaces) {
  if (free_.empty()) {
    names_.emplace_back();
    free_.push_back(static_cast<std::uint32_t>(names_.size() - 1));
  }
  const std::uint32_t index = free_.back();
  LiveParameter& live = core_.mixer.open_parameter(index, replaces);
  free_.pop_back();
  names_[index] = &name;
  return {.index = index, .live = &live};
}

ParameterBook::Named* ParameterBook::global(std::string_view name) {
  auto found = globals_.find(name);
  if (found == globals_.end()) {
    if (!has_room()) return nullptr;
    found = globals_.emplace(name, Entry()).first;
  }
  if (found->second.live == nullptr) found->second = open(found->first, nullptr);
  return &*found;
}

ParameterBook::Entry* ParameterBook::own(std::uint32_t lead, const Named& replaced) {
  std::map<std::uint32_t, Entry>& values = own_[lead];
  if (const auto found = values.find(replaced.second.index); found != values.end()) return &found->second;
  if (values.size() == kMaxOwnParameters) {
    core_.complain(fmt::format("set_parameter: a voice has at most {} parameters of its own", kMaxOwnParameters));
    return nullptr;
  }
  return has_room() ? &(values[replaced.second.index] = open(replaced.first, replaced.second.live)) : nullptr;
}

void ParameterBook::set(Order order, std::string_view name) {
  Named* const named = global(name);
  if (named == nullptr) return;
  const bool is_global = order.target.generation == 0;
  Entry* const entry = is_global ? &named->second : own(order.target.index, *named);
  if (entry == nullptr) return;
  entry->value = order.value;
  if (is_global) order.target = core_.groups.master();
  order.other = entry->index;
  core_.dispatcher.send(order);
}

double ParameterBook::value(Voice lead, std::string_view name) const {
  const auto named = globals_.find(name);
  if (named == globals_.end()) return 0;
  if (const auto values = lead ? own_.find(lead.index) : own_.end(); values != own_.end()) {
    const auto found = values->second.find(named->second.index);
    if (found != values->second.end()) return found->second.value;
  }
  return named->second.value;
}

void ParameterBook::voice_ended(std::uint32_t lead) {
  const auto values = own_.find(lead);
  if (values == own_.end()) return;
  for (const auto& [replaced, entry] : values->second) free_.push_back(entry.index);
  own_.erase(values);
}

std::unique_ptr<LayerCurves> ParameterBook::bind(const Design& design, int node, const std::vector<Bus>& buses) {
  auto curves = std::make_unique<LayerCurves>();
  for (int number = node; number >= 0; number = design.nodes[number].parent) {
    for (const Curve& curve : design.nodes[number].curves) {
      const Bus to = curve.sets == Curve::Sets::kSend ? buses[curve.bus] : core_.groups.master();
      const Named* const named = global(curve.parameter);
      if (const Result<> made = core_.routing.make_strip(to); !made) {
        core_.complain("a curve's send: " + made.error().message);
      } else if (named != nullptr) {
        curves->add(curve, *named->second.live, to.index);
      }
    }
  }
  if (curves->settings.empty()) return nullptr;
  if (core_.recorder) core_.recorder->curves_added(*curves);
  return curves;
}

}  // namespace sori
