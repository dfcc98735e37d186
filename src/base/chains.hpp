#pragma once

#include <cstdint>

#include "base/paged_array.hpp"

namespace sori {

/// Doubly linked lists of indices, each of which is in at most one. Whoever owns a list keeps its first index.
class Chains {
 public:
  explicit Chains(std::size_t max_size) : links_(max_size) {}

  void grow_to(std::uint32_t size) { links_.grow_to(size); }

  std::uint32_t next(std::uint32_t index) const { return links_[index].next; }
  std::uint32_t previous(std::uint32_t index) const { return links_[index].previous; }

  void push_front(std::uint32_t& first, std::uint32_t index) {
    links_[index] = {kNoIndex, first};
    if (first != kNoIndex) links_[first].previous = index;
    first = index;
  }

  void insert_after(std::uint32_t ahead, std::uint32_t index) {
    const std::uint32_t behind = links_[ahead].next;
    links_[index] = {ahead, behind};
    links_[ahead].next = index;
    if (behind != kNoIndex) links_[behind].previous = index;
  }

  void remove(std::uint32_t& first, std::uint32_t index) {
    const Link link = links_[index];
    (link.previous == kNoIndex ? first : links_[link.previous].next) = link.next;
    if (link.next != kNoIndex) links_[link.next].previous = link.previous;
  }

 private:
  struct Link {
    std::uint32_t previous;
    std::uint32_t next;
  };

  PagedArray<Link> links_;
};

}  // namespace sori
