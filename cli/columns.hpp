#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace sori::cli {

/// Sums up a sequence of unknown length in bounded memory: when the columns run out, neighbours are merged, and each
/// stands for twice as many steps from then on. A Column has `merge(const Column&)`.
template <class Column>
class Columns {
 public:
  static constexpr std::size_t kMost = 4096;

  explicit Columns(Column empty) : empty_(std::move(empty)) {}

  /// The column that the next step belongs to.
  Column& next() {
    if (steps_ == steps_each_ * std::ssize(columns_)) {
      if (columns_.size() == kMost) halve();
      columns_.push_back(empty_);
    }
    ++steps_;
    return columns_.back();
  }

  /// All that holds the steps from `first` up to `last`: at least one column, if there is any.
  Column between(std::int64_t first, std::int64_t last) const {
    Column sum = empty_;
    if (columns_.empty()) return sum;
    const std::int64_t begin = std::min<std::int64_t>(first / steps_each_, std::ssize(columns_) - 1);
    const std::int64_t end =
        std::clamp<std::int64_t>((last + steps_each_ - 1) / steps_each_, begin + 1, std::ssize(columns_));
    for (std::int64_t i = begin; i < end; ++i) sum.merge(columns_[i]);
    return sum;
  }

  std::int64_t steps() const { return steps_; }

 private:
  void halve() {
    for (std::size_t i = 0; i < kMost / 2; ++i) {
      columns_[2 * i].merge(columns_[2 * i + 1]);
      if (i > 0) columns_[i] = std::move(columns_[2 * i]);
    }
    columns_.resize(kMost / 2);
    steps_each_ *= 2;
  }

  Column empty_;
  std::vector<Column> columns_;
  std::int64_t steps_each_ = 1;
  std::int64_t steps_ = 0;
};

}  // namespace sori::cli
