#include "bank/design/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "bank/design/curve_reader.hpp"
#include "bank/design/range_reader.hpp"
#include "bank/words.hpp"
#include "base/ranges.hpp"
#include "sori/config.hpp"
#include "sori/voice.hpp"

namespace sori {
namespace {

using NodeKind = DesignNode::Kind;

class DesignReader {
 public:
  DesignReader(Design& design, BankTable& table, BankReader& bank, SourceFiles& files)
      : design_(design), table_(table), bank_(bank), files_(files) {}

  /// Reads what the node plays, and its curves. Returns the most voices that it starts.
  int read_content(JsonValue object, JsonFields& fields, DesignNode& node) {
    const std::array keys{fields["file"], fields["files"], fields["layers"], fields["switch"]};
    const auto& [file, files, layers, name] = keys;
    const auto given = std::ranges::count_if(keys, [](JsonValue key) { return static_cast<bool>(key); });
    if (given > 1) object.problem(R"(give only one of "file", "files", "layers" and "switch")");
    if (given == 0) fields.required("file");
    int voices = 1;
    if (file) node.file = add_file(file);
    if (files) voices = read_variations(files, fields, node);
    if (layers) voices = read_layers(layers, node);
    if (name) voices = read_switch(name, fields, node);
    read_curves(fields["curves"], node, design_, table_, bank_);
    return voices;
  }

 private:
  int add_file(JsonValue file) {
    if (file.is(JsonType::kList)) {
      file.problem(R"(expected one file's name; for variations write "files": [...], in an object)");
      return 0;
    }
    auto path = files_.read_path(file);
    if (!path) return 0;
    design_.files.push_back(std::move(*path));
    return static_cast<int>(design_.files.size()) - 1;
  }

  // A file's name, or an object like a small sound.
  int read_child(JsonValue value, DesignNode& parent) {
    DesignNode node;
    int voices = 1;
    if (value.is(JsonType::kObject)) {
      JsonFields fields(value);
      node.volume = read_range(fields["volume"], 0, kMaxVolume);
      node.pitch = read_range(fields["pitch"], kMinPitch, kMaxPitch);
      node.pan = read_range(fields["pan"], -1, 1);
      node.from = read_range(fields["from"], 0, kMaxFileSeconds);
      node.delay = read_range(fields["delay"], 0, kMaxFade.count());
      node.fade = read_range(fields["fade"], 0, kMaxFade.count());
      node.low_pass = read_range(fields["low_pass"], 0, kMaxFilterHz);
      node.high_pass = read_range(fields["high_pass"], 0, kMaxFilterHz);
      node.loop = fields["loop"].boolean();
      voices = read_content(value, fields, node);
      fields.finish("a layer, variation or case");
    } else {
      node.file = add_file(value);
    }
    parent.children.push_back(static_cast<int>(design_.nodes.size()));
    design_.nodes.push_back(std::move(node));
    return voices;
  }

  int read_choices(const std::vector<JsonValue>& values, JsonValue list, DesignNode& node) {
    if (values.empty() && (list.is(JsonType::kList) || list.is(JsonType::kObject)))
      list.problem("it must not be empty");
    int voices = 0;
    for (const JsonValue value : values) {
      const int more = read_child(value, node);
      voices = node.kind == NodeKind::kLayers ? voices + more : std::max(voices, more);
    }
    return voices;
  }

  int read_variations(JsonValue list, JsonFields& fields, DesignNode& node) {
    constexpr std::array kKinds{NodeKind::kShuffle, NodeKind::kRandom, NodeKind::kSequence};
    node.kind = kKinds[fields["pick"].choice({"shuffle", "random", "sequence"}).value_or(0)];
    const JsonValue reset = fields["reset"];
    node.reset = read_range(reset, 0, kMaxFileSeconds);
    if (reset && node.kind != NodeKind::kSequence) reset.problem(R"(it needs "pick": "sequence")");
    return read_choices(list.items(), list, node);
  }

  int read_layers(JsonValue list, DesignNode& node) {
    node.kind = NodeKind::kLayers;
    const int voices = read_choices(list.items(), list, node);
    if (voices > kMaxLayers) list.problem(fmt::format("a sound has at most {} layers", kMaxLayers));
    return voices;
  }

  int read_switch(JsonValue name, JsonFields& fields, DesignNode& node) {
    node.kind = NodeKind::kSwitch;
    const JsonValue cases = fields.required("cases");
    const std::vector<JsonValue> members = cases.members();
    const auto text = name.text();
    node.switch_name = text.value_or("");
    NameTable& values = table_.switches[text.value_or("")];
    for (const JsonValue member : members) {
      node.cases.emplace_back(member.key());
      values.add(member.key());
    }
    const JsonValue fallback = fields["default"];
    if (const auto word = fallback.text()) {
      node.default_case = static_cast<int>(std::ranges::find(node.cases, *word) - node.cases.begin());
      if (node.default_case == std::ssize(node.cases)) {
        fallback.problem(fmt::format("no case is named {}{}", quote(*word), values.suggestion(*word, name.problems())));
      }
    }
    return read_choices(members, cases, node);
  }

  Design& design_;
  BankTable& table_;
  BankReader& bank_;
  SourceFiles& files_;
};

// A layer has the curves of all that it is part of, too.
void check_curve_limits(const Design& design, JsonValue sound) {
  for (const DesignNode& layer : design.nodes) {
    std::size_t curves = 0;
    std::set<int> buses;
    for (const DesignNode* node = &layer;; node = &design.nodes[node->parent]) {
      curves += node->curves.size();
      if (curves > kMaxLayerCurves) return sound.problem(fmt::format("a layer has at most {} curves", kMaxLayerCurves));
      for (const Curve& curve : node->curves) {
        if (curve.sets == Curve::Sets::kSend) buses.insert(curve.bus);
      }
      if (node->parent < 0) break;
    }
    if (buses.size() > kMaxSends)
      return sound.problem(fmt::format("a layer's curves send to at most {} buses", kMaxSends));
  }
}

}  // namespace

void read_design(JsonValue sound, JsonFields& fields, SoundEntry& entry, BankTable& table, BankReader& bank,
                 SourceFiles& files) {
  Design design{.nodes = std::vector<DesignNode>(1)};
  DesignNode root;
  DesignReader(design, table, bank, files).read_content(sound, fields, root);
  const bool has_ranges = take_over_ranges(sound, entry, design, root);
  root.delay = read_range(fields["delay"], 0, kMaxFade.count());
  design.cooldown = read_range(fields["cooldown"], 0, kMaxFileSeconds);
  design.merge = read_range(fields["merge"], 0, kMaxFade.count());
  entry.limit = read_limit(fields).value_or(InstanceLimit());
  if (design.files.empty()) return;
  entry.path = design.files.front();
  if (design.files.size() > 1 && entry.keys.has_loop_points()) {
    sound.problem(R"("loop_start" and "loop_end" are for a sound of one file; put loop points in the files)");
  }
  if (!has_ranges && !root.delay && !design.cooldown && !design.merge && root.children.empty() && root.curves.empty())
    return;
  design.nodes.front() = std::move(root);
  for (int number = 0; number < std::ssize(design.nodes); ++number) {
    design.has_curves = design.has_curves || !design.nodes[number].curves.empty();
    for (const int child : design.nodes[number].children) design.nodes[child].parent = number;
  }
  if (design.has_curves) check_curve_limits(design, sound);
  entry.design = std::make_shared<const Design>(std::move(design));
}

void read_listed_design(JsonValue sound, SoundEntry& entry) {
  Design design{.nodes = std::vector<DesignNode>(1), .files = {entry.path}};
  if (take_over_ranges(sound, entry, design, design.nodes.front())) {
    entry.design = std::make_shared<const Design>(std::move(design));
  }
}

std::optional<InstanceLimit> read_limit(JsonFields& fields) {
  const JsonValue most = fields["max_instances"];
  const JsonValue steal = fields["steal"];
  const auto who = static_cast<Steal>(steal.choice(kStealWords).value_or(0));
  if (steal && !most) steal.problem(R"(it needs "max_instances")");
  const auto count = most.integer(1, kMaxVoices);
  return count ? std::optional(InstanceLimit{*count, who}) : std::nullopt;
}

}  // namespace sori
