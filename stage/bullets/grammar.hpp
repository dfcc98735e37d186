#pragma once

#include <map>
#include <string>
#include <utility>

#include "stage/bullets/xml_tree.hpp"

namespace sori::stage {

inline constexpr int kMaxChildren = 1000;

/// The labelled elements of a document, by element name and label. Several may share one that nothing refers to.
using Labels = std::multimap<std::pair<std::string, std::string>, const XmlElement*>;

/// Holds a document to BulletML's DTD, apart from the order of children, and checks its formulas and references.
Result<Labels> check_bulletml(const XmlElement& root, const std::string& file);

/// Whether an element of this name holds a formula.
bool holds_formula(const std::string& name);
/// Its label, or an empty one.
std::string label_of(const XmlElement& element);
/// For a reference such as <actionRef>, the key of what it refers to.
Labels::key_type target_of(const XmlElement& reference);

}  // namespace sori::stage
