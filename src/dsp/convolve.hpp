#pragma once

#include "base/block.hpp"

namespace sori {

/// The transform of two blocks of one channel. Its bins are in an order of their own, fit only for multiplying.
struct Spectrum {
  Row real;
  Row imaginary;
};

/// For a signal, `first` and `second` are the last block and this one. For a filter, they are a block of taps and
/// zeros.
void to_spectrum(const Row& first, const Row& second, Spectrum& out);

/// Adds signals[i] times filters[i], for each i below `count`, to `sum`.
void add_products(const Spectrum* signals, const Spectrum* filters, int count, Spectrum& sum);

/// The second block of what `spectrum` stands for. Of a signal times a filter, that is this block, filtered.
void from_spectrum(const Spectrum& spectrum, Row& second);

}  // namespace sori
