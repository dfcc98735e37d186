#include "stage/bullets/formula.hpp"

// clang-format off
#include <bulletml/bulletmlparser.h>
#include <bulletml/formula-variables.h>
// clang-format on
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <string>

namespace sori::stage {
namespace {

/// Recursive descent. After a mistake it yields zeros and takes no more text.
class FormulaReader {
 public:
  explicit FormulaReader(std::string_view text) : rest_(text) {}

  Result<Term> whole() {
    Term term = sum();
    if (!rest_.empty()) expected("+, -, * or /");
    if (!mistake_.empty()) return fail(mistake_);
    return term;
  }

 private:
  static Term constant(double value) { return std::make_unique<Number<double>>(value); }
  static Term join(Term left, Operator how, Term right) {
    return std::make_unique<Formula<double>>(left.release(), how, right.release());
  }

  bool take(std::string_view word) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  void expected(std::string_view what) {
    if (mistake_.empty()) {
      mistake_ = fmt::format("expected {} {}", what, rest_.empty() ? "at its end" : fmt::format("at \"{}\"", rest_));
    }
    rest_ = {};
  }

  Term sum() {
    Term term = product();
    for (bool plus = false; (plus = take("+")) || take("-");) {
      term = join(std::move(term), plus ? op_add : op_sub, product());
    }
    return term;
  }

  Term product() {
    Term term = operand();
    for (bool times = false; (times = take("*")) || take("/");) {
      term = join(std::move(term), times ? op_mul : op_div, operand());
    }
    return term;
  }

  Term operand() {
    if (take("+")) return operand();
    if (take("-")) return join(constant(0), op_sub, operand());
    if (take("(")) {
      Term inner = sum();
      if (!take(")")) expected("\")\"");
      return inner;
    }
    if (take("$rand")) return std::make_unique<Random<double>>();
    if (take("$rank")) return std::make_unique<Rank<double>>();
    if (unsigned index = 0; rest_.starts_with('$') && read(1, index) && index > 0) {
      return std::make_unique<Param<double>>(index);
    }
    double value = 0;
    if (rest_.find_first_of("0123456789.") != 0 || !read(0, value)) expected("a number, $rand, $rank, $1 or \"(\"");
    return constant(value);
  }

  template <class T>
  bool read(std::size_t skip, T& value) {
    const auto [end, error] = std::from_chars(rest_.data() + skip, rest_.data() + rest_.size(), value);
    if (error == std::errc()) rest_.remove_prefix(end - rest_.data());
    return error == std::errc();
  }

  std::string_view rest_;
  std::string mistake_;
};

}  // namespace

Result<Term> parse_formula(std::string_view text) {
  std::string line;
  for (const char c : text) {
    const bool blank = c == ' ' || c == '\t' || c == '\n' || c == '\r';
    if (!blank || (!line.empty() && line.back() != ' ')) line += blank ? ' ' : c;
  }
  if (line.ends_with(' ')) line.pop_back();
  if (line.size() > kMaxFormulaLength) {
    return fail(fmt::format("the formula is longer than {} characters", kMaxFormulaLength));
  }
  return FormulaReader(line).whole().map_error(
      [&](const Error& error) { return Error{fmt::format("in the formula \"{}\", {}", line, error.message)}; });
}

}  // namespace sori::stage
