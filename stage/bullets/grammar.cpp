#include "stage/bullets/grammar.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "stage/bullets/formula.hpp"

namespace sori::stage {
namespace {

using Names = std::vector<std::string_view>;

/// A kind of child, and how many of them an element takes.
struct Place {
  Names names;
  int least = 0;
  int most = 1;
};

struct Rule {
  /// An element with none holds a formula, apart from <vanish>.
  std::vector<Place> places;
  Names types;
  bool takes_label = false;
};

const std::map<std::string, Rule>& rules() {
  static const Place direction{{"direction"}}, speed{{"speed"}}, term{{"term"}, 1};
  static const Rule reference{{{{"param"}, 0, kMaxChildren}}, {}, true};
  static const Rule amount{{}, {"absolute", "relative", "sequence"}};
  static const Names steps{"fire",        "fireRef",         "wait",  "repeat", "action", "actionRef",
                           "changeSpeed", "changeDirection", "accel", "vanish"};
  static const std::map<std::string, Rule> all{
      {"bulletml", {{{{"action", "bullet", "fire"}, 0, kMaxChildren}}, {"none", "vertical", "horizontal"}}},
      {"action", {{{steps, 0, kMaxChildren}}, {}, true}},
      {"bullet", {{direction, speed, {{"action", "actionRef"}, 0, kMaxChildren}}, {}, true}},
      {"fire", {{direction, speed, {{"bullet", "bulletRef"}, 1}}, {}, true}},
      {"repeat", {{{{"times"}, 1}, {{"action", "actionRef"}, 1}}}},
      {"changeDirection", {{{{"direction"}, 1}, term}}},
      {"changeSpeed", {{{{"speed"}, 1}, term}}},
      {"accel", {{{{"horizontal"}}, {{"vertical"}}, term}}},
      {"actionRef", reference},
      {"bulletRef", reference},
      {"fireRef", reference},
      {"direction", {{}, {"aim", "absolute", "relative", "sequence"}}},
      {"speed", amount},
      {"horizontal", amount},
      {"vertical", amount},
      {"wait", {}},
      {"times", {}},
      {"term", {}},
      {"param", {}},
      {"vanish", {}},
  };
  return all;
}

bool among(const Names& names, std::string_view name) { return std::ranges::find(names, name) != names.end(); }

class GrammarCheck {
 public:
  explicit GrammarCheck(const std::string& file) : file_(file) {}

  Result<Labels> whole(const XmlElement& root) {
    if (root.name != "bulletml") {
      note(root, fmt::format("expected <bulletml>, not <{}>", root.name));
    } else {
      check(root);
    }
    for (const XmlElement* reference : references_) check_reference(*reference);
    const auto top = labels_.lower_bound({"action", "top"});
    if (top == labels_.end() || top->first.first != "action" || !top->first.second.starts_with("top")) {
      note(root, "nothing would run: no <action> has a label that starts with \"top\"");
    }
    if (problem_) return fail(*problem_);
    return labels_;
  }

 private:
  // Later problems mostly follow from the first.
  void note(const XmlElement& element, const std::string& cause) {
    if (!problem_) problem_ = fmt::format("{}:{}: {}", file_, element.line, cause);
  }

  void check(const XmlElement& element) {
    const Rule& rule = rules().at(element.name);
    check_attributes(element, rule);
    check_children(element, rule);
    if (holds_formula(element.name)) {
      if (const auto term = parse_formula(element.text); !term) note(element, term.error().message);
    } else if (element.text.find_first_not_of(" \t\r\n") != std::string::npos) {
      note(element, fmt::format("<{}> cannot hold text", element.name));
    }
  }

  void check_attributes(const XmlElement& element, const Rule& rule) {
    for (const auto& [key, value] : element.attributes) {
      if (key == "type" && !rule.types.empty()) {
        if (among(rule.types, value)) continue;
        note(element, fmt::format("the type of <{}> is one of {}, not \"{}\"", element.name,
                                  fmt::join(rule.types, ", "), value));
      } else if (!(key == "label" && rule.takes_label) && key != "xmlns" && key.find(':') == std::string::npos) {
        note(element, fmt::format("<{}> has no attribute \"{}\"", element.name, key));
      }
    }
    const std::string label = label_of(element);
    if (element.name.ends_with("Ref")) {
      if (label.empty()) note(element, fmt::format("<{}> needs a label", element.name));
      references_.push_back(&element);
    } else if (!label.empty()) {
      labels_.insert({{element.name, label}, &element});
    }
  }

  void check_children(const XmlElement& element, const Rule& rule) {
    Names allowed;
    for (const Place& place : rule.places) allowed.insert(allowed.end(), place.names.begin(), place.names.end());
    for (const XmlElement& child : element.children) {
      if (among(allowed, child.name)) {
        check(child);
      } else {
        note(child, fmt::format("<{}> cannot hold <{}>{}", element.name, child.name,
                                allowed.empty() ? "" : fmt::format(", only <{}>", fmt::join(allowed, ">, <"))));
      }
    }
    for (const Place& place : rule.places) {
      const auto count =
          std::ranges::count_if(element.children, [&](const auto& child) { return among(place.names, child.name); });
      if (count >= place.least && count <= place.most) continue;
      note(element, fmt::format("<{}> {} <{}>", element.name,
                                count < place.least ? "needs" : fmt::format("holds more than {}", place.most),
                                fmt::join(place.names, "> or <")));
    }
  }

  void check_reference(const XmlElement& reference) {
    const auto target = target_of(reference);
    const auto [first, end] = labels_.equal_range(target);
    if (first == end) {
      note(reference, fmt::format("no <{}> has the label \"{}\"", target.first, target.second));
    } else if (std::next(first) != end) {
      note(reference, fmt::format("the label \"{}\" could mean line {} or line {}", target.second, first->second->line,
                                  std::next(first)->second->line));
    }
  }

  const std::string& file_;
  Labels labels_;
  std::vector<const XmlElement*> references_;
  std::optional<std::string> problem_;
};

}  // namespace

Result<Labels> check_bulletml(const XmlElement& root, const std::string& file) {
  return GrammarCheck(file).whole(root);
}

bool holds_formula(const std::string& name) { return rules().at(name).places.empty() && name != "vanish"; }

std::string label_of(const XmlElement& element) {
  const auto label = element.attributes.find("label");
  return label == element.attributes.end() ? "" : label->second;
}

Labels::key_type target_of(const XmlElement& reference) {
  return {reference.name.substr(0, reference.name.rfind("Ref")), label_of(reference)};
}

}  // namespace sori::stage
