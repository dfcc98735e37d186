#pragma once

#include <bulletml/bulletmlparser.h>
#include <bulletml/bulletmlrunner.h>

#include <memory>
#include <string>
#include <vector>

#include "stage/bullets/formula.hpp"
#include "stage/bullets/grammar.hpp"

namespace sori::stage {

/// Whatever runs a Program. Every value passes through it, and so does every pass of a loop.
class Supervisor : public BulletMLRunner {
 public:
  using BulletMLRunner::BulletMLRunner;

  /// Returns the value to use in place of one from this line, which took `steps` to work out.
  virtual double vet(double value, int line, int steps) = 0;
};

/// An element as libbulletml runs it.
struct ProgramNode final : BulletMLNode {
  ProgramNode(const std::string& name, int its_line) : BulletMLNode(name), line(its_line) { setParent(nullptr); }

  void set_formula(Term formula, int steps);

  int line;
  /// For a <bullet>, its index in Program::bullet_labels.
  std::size_t kind = 0;
};

/// A checked document as libbulletml's tree, in a shape that steers round the library's faults.
class Program final : public BulletMLParser {
 public:
  /// One that does nothing.
  Program() = default;
  /// `labels` is what check_bulletml gave for `root`.
  Program(const XmlElement& root, const Labels& labels);

  /// The first is empty, for bullets with no label.
  const std::vector<std::string>& bullet_labels() const { return bullet_labels_; }

 private:
  struct Building;

  void parse() override {}
  std::unique_ptr<ProgramNode> translate(const XmlElement& element, Building& building);

  std::vector<std::unique_ptr<ProgramNode>> tops_;
  std::vector<std::string> bullet_labels_{1};
};

}  // namespace sori::stage
