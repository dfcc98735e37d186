#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace sori {

/// A set of indices that gives neighbours back together, whatever order they came in, so that what they index is met
/// in the order of memory. Only its constructor allocates.
class IndexSet {
 public:
  explicit IndexSet(std::uint32_t size) : words_((size + 63) / 64) { filled_.reserve(words_.size()); }

  bool empty() const { return filled_.empty(); }
  void add(std::uint32_t index) { add_bits(index / 64, std::uint64_t{1} << index % 64); }

  std::uint32_t take() {
    std::uint64_t& word = words_[filled_.back()];
    const std::uint32_t index = 64 * filled_.back() + std::countr_zero(word);
    word &= word - 1;
    if (word == 0) filled_.pop_back();
    return index;
  }

  void move_to(IndexSet& other) {
    for (const std::uint32_t word : filled_) {
      other.add_bits(word, words_[word]);
      words_[word] = 0;
    }
    filled_.clear();
  }

 private:
  void add_bits(std::uint32_t word, std::uint64_t bits) {
    if (words_[word] == 0) filled_.push_back(word);
    words_[word] |= bits;
  }

  std::vector<std::uint64_t> words_;
  std::vector<std::uint32_t> filled_;
};

}  // namespace sori
