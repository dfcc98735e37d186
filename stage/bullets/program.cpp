#include "stage/bullets/program.hpp"

#include <bulletml/formula-variables.h>

#include <cmath>
#include <map>

namespace sori::stage {
namespace {

class VettedTerm final : public AbstractNumber<double> {
 public:
  VettedTerm(Term term, const ProgramNode& node, int steps) : term_(std::move(term)), node_(node), steps_(steps) {}

  double value() const override {
    double value = term_->value();
    // The library brings an angle into range by taking off 360 at a time.
    if (node_.getName() == BulletMLNode::direction) value = std::fmod(value, 360);
    return static_cast<Supervisor*>(Variables::runner)->vet(value, node_.line, steps_);
  }

 private:
  Term term_;
  const ProgramNode& node_;
  int steps_;
};

}  // namespace

void ProgramNode::set_formula(Term formula, int steps) {
  val_.reset(new Formula<double>(new VettedTerm(std::move(formula), *this, steps)));
}

struct Program::Building {
  const Labels& labels;
  std::map<std::string, std::size_t> kinds;
  /// What is referred to, in the order of its ids.
  std::vector<const XmlElement*> targets;
  std::map<const XmlElement*, int> ids;
};

Program::Program(const XmlElement& root, const Labels& labels) {
  Building building{labels};
  const auto type = root.attributes.find("type");
  isHorizontal_ = type != root.attributes.end() && type->second == "horizontal";
  bulletml_ = new ProgramNode(root.name, root.line);

  for (const auto& [key, element] : labels) {
    if (key.first == "bullet" && building.kinds.try_emplace(key.second, bullet_labels_.size()).second) {
      bullet_labels_.push_back(key.second);
    }
  }
  for (const auto& [key, element] : labels) {
    if (key.first != "action" || !key.second.starts_with("top")) continue;
    topActions_.push_back(tops_.emplace_back(translate(*element, building)).get());
  }
  // The library returns from a reference only if its target is a child of the root and no top action, so each target
  // gets a copy there. The list grows meanwhile.
  while (actionMap_.size() < building.targets.size()) {
    ProgramNode* copy = translate(*building.targets[actionMap_.size()], building).release();
    bulletml_->addChild(copy);
    actionMap_.push_back(copy);
  }
  bulletMap_ = fireMap_ = actionMap_;
}

std::unique_ptr<ProgramNode> Program::translate(const XmlElement& element, Building& building) {
  auto node = std::make_unique<ProgramNode>(element.name, element.line);
  if (const auto type = element.attributes.find("type"); type != element.attributes.end()) node->setType(type->second);

  if (holds_formula(element.name)) {
    node->set_formula(parse_formula(element.text).value(), 1 + static_cast<int>(element.text.size() / 32));
  } else if (element.name == "bullet") {
    node->kind = building.kinds[label_of(element)];
  } else if (element.name == "action") {
    // A wait of 0 has the supervisor hear of a loop that does nothing else.
    auto pulse = std::make_unique<ProgramNode>("wait", element.line);
    pulse->set_formula(std::make_unique<Number<double>>(0), 1 + static_cast<int>(element.children.size()));
    node->addChild(pulse.release());
  } else if (element.name.ends_with("Ref")) {
    const XmlElement* target = building.labels.find(target_of(element))->second;
    const auto [id, fresh] = building.ids.try_emplace(target, static_cast<int>(building.targets.size()));
    if (fresh) building.targets.push_back(target);
    node->setRefID(id->second);
  }

  // Formulas go first, since the library would run one that follows a <bullet> or an <action> as a command.
  for (const bool formulas : {true, false}) {
    for (const XmlElement& child : element.children) {
      const bool is_setting = holds_formula(child.name) && child.name != "wait";
      if (is_setting == formulas) node->addChild(translate(child, building).release());
    }
  }
  return node;
}

}  // namespace sori::stage
