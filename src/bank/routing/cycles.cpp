#include <fmt/core.h>

#include <algorithm>

#include "bank/routing/keys.hpp"

namespace sori {
namespace {

// A way for sound to get from one bus to another.
struct Flow {
  int to;
  const char* how;
  /// Empty for the way to a parent.
  JsonPlace place;
};

// A bus on the path of the search, and how many of its flows have been tried.
struct FlowStep {
  int bus;
  std::size_t tried = 0;
};

using Flows = std::vector<std::vector<Flow>>;

// A cycle of parents alone is reported where the tree is read.
bool report_cycle(std::span<const FlowStep> cycle, const Flows& flows, const NameTable& names, Problems& problems) {
  constexpr std::size_t kMostNamed = 12;
  const auto flow_of = [&](const FlowStep& step) { return flows[step.bus][step.tried - 1]; };
  const auto first = std::ranges::find_if(cycle, [&](const FlowStep& step) { return flow_of(step).place.document; });
  if (first == cycle.end()) return false;
  std::string way = quote(names[first->bus]);
  for (std::size_t i = 0; i < std::min(cycle.size(), kMostNamed); ++i) {
    const Flow flow = flow_of(cycle[(first - cycle.begin() + i) % cycle.size()]);
    way += fmt::format("{} {} {}", i == 0 ? "" : ", which", flow.how, quote(names[flow.to]));
  }
  problems.add(flow_of(*first).place.describe(),
               fmt::format("this makes a cycle: {}{}", way, cycle.size() > kMostNamed ? ", and so on" : ""));
  return true;
}

Flows flows_of(const BankTable& table, std::span<const EffectEntry> more_effects,
               std::span<const BusSendEntry> more_sends) {
  Flows flows(table.buses.size());
  for (std::size_t bus = kMasterBus + 1; bus < flows.size(); ++bus) {
    flows[bus].push_back({table.buses[bus].parent.value_or(kMasterBus), "is under"});
  }
  std::vector<std::span<const BusSendEntry>> all_sends{table.routing.sends, more_sends};
  for (const SnapshotEntry& snapshot : table.score.snapshots) all_sends.emplace_back(snapshot.sends);
  for (const auto sends : all_sends) {
    for (const auto& [from, send] : sends) {
      if (send.level > 0) flows[from].push_back({send.bus, "sends to", send.place});
    }
  }
  for (const auto effects : {std::span(table.routing.effects), more_effects}) {
    for (const EffectEntry& effect : effects) {
      if (effect.side_chain) flows[*effect.side_chain].push_back({effect.bus, "is a side chain of", effect.place});
    }
  }
  return flows;
}

// Only the first is reported: mending it often mends the others, and each costs a walk along the whole path.
void find_cycle(const Flows& flows, const NameTable& names, Problems& problems) {
  enum class Seen { kNot, kOnPath, kDone };
  std::vector<Seen> seen(flows.size());
  std::vector<FlowStep> path;
  for (int root = 0; root < std::ssize(flows); ++root) {
    if (seen[root] == Seen::kNot) path.push_back({root});
    while (!path.empty()) {
      FlowStep& step = path.back();
      seen[step.bus] = Seen::kOnPath;
      if (step.tried == flows[step.bus].size()) {
        seen[step.bus] = Seen::kDone;
        path.pop_back();
        continue;
      }
      const int next = flows[step.bus][step.tried++].to;
      if (seen[next] == Seen::kNot) {
        path.push_back({next});
      } else if (seen[next] == Seen::kOnPath) {
        const std::span cycle(std::ranges::find(path, next, &FlowStep::bus), path.end());
        if (report_cycle(cycle, flows, names, problems)) return;
      }
    }
  }
}

}  // namespace

void check_for_cycles(const BankTable& table, Problems& problems) {
  if (table.routing.sends.empty() && table.routing.effects.empty() && table.score.snapshots.empty()) return;
  find_cycle(flows_of(table, {}, {}), table.bus_names, problems);
}

void check_for_cycles(const TimelineTable& table, Problems& problems) {
  std::vector<BusSendEntry> sends;
  for (const Cue& cue : table.cues) {
    if (cue.verb != Cue::Verb::kSetSend || cue.subject.kind != Cue::Subject::Kind::kBus) continue;
    sends.push_back({cue.subject.number, {cue.detail, static_cast<float>(cue.value), cue.place}});
  }
  find_cycle(flows_of(table.bank, table.added_effects, sends), table.bank.bus_names, problems);
}

}  // namespace sori
