#pragma once

#include <bulletml/formula.h>

#include <memory>
#include <string_view>

#include "sori/result.hpp"

namespace sori::stage {

inline constexpr int kMaxFormulaLength = 1000;

using Term = std::unique_ptr<AbstractNumber<double>>;

/// Reads a BulletML formula such as "360 / (8 + $rank * $1)" into libbulletml's terms. The error is only the cause.
///
/// The library's own reader crashes on any mistake, and takes -(-2) for -2.
Result<Term> parse_formula(std::string_view text);

}  // namespace sori::stage
