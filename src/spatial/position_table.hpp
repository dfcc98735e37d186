#pragma once

#include <atomic>
#include <cstdint>

#include "base/paged_array.hpp"
#include "sori/spatial.hpp"

namespace sori {

/// The latest position of each thing, written by any thread with no lock and no command.
///
/// A write is stamped with the number of commands sent before it, and is not seen until the mixer has taken those. So
/// it keeps its place among them. A read that races a write may mix two positions a game frame apart, which is
/// harmless.
class PositionTable {
 public:
  explicit PositionTable(std::size_t max_size) : cells_(max_size) {}

  /// Makes the place this handle's, and lets it write or not. Callers hold the engine's lock.
  void open(Target target, bool writable) {
    cells_.grow_to(target.index + 1);
    Cell& cell = cells_[target.index];
    if (cell.generation.load(std::memory_order_relaxed) == target.generation) return;
    cell.stamp.store(0, std::memory_order_relaxed);
    cell.generation.store(writable ? target.generation : 0, std::memory_order_release);
  }

  /// Refuses further writes, and keeps the last.
  void close(std::uint32_t index) { cells_[index].generation.store(0, std::memory_order_release); }

  /// False if the handle was never opened, or its place has gone to another.
  bool write(const Target& target, Vec3 position, std::uint64_t commands_sent) {
    if (target.generation == 0 || target.index >= cells_.size()) return false;
    Cell& cell = cells_[target.index];
    if (cell.generation.load(std::memory_order_acquire) != target.generation) return false;
    cell.x.store(position.x, std::memory_order_relaxed);
    cell.y.store(position.y, std::memory_order_relaxed);
    cell.z.store(position.z, std::memory_order_relaxed);
    // The low byte counts writes in its upper seven bits, and is never zero.
    const std::uint32_t count = (cell.stamp.load(std::memory_order_relaxed) + 2) % 256 | 1;
    cell.stamp.store(static_cast<std::uint32_t>(commands_sent << 8) | count, std::memory_order_release);
    written_.store(true, std::memory_order_release);
    return true;
  }

  /// Whether anything has been written since the last call.
  bool take_written() {
    return written_.load(std::memory_order_relaxed) && written_.exchange(false, std::memory_order_acquire);
  }

  /// Whether there is a write other than the one with this stamp.
  bool has_news(std::uint32_t index, std::uint32_t stamp) const {
    return cells_[index].stamp.load(std::memory_order_relaxed) != stamp;
  }

  /// Fetches the latest write, unless there is none or it must wait for more commands.
  bool read(std::uint32_t index, std::uint64_t commands_taken, std::uint32_t& stamp, Vec3& position) const {
    const Cell& cell = cells_[index];
    const std::uint32_t latest = cell.stamp.load(std::memory_order_acquire);
    const auto ahead = static_cast<std::int32_t>((latest & ~0xFFU) - static_cast<std::uint32_t>(commands_taken << 8));
    if (latest == 0 || ahead > 0) return false;
    stamp = latest;
    position = {cell.x.load(std::memory_order_relaxed), cell.y.load(std::memory_order_relaxed),
                cell.z.load(std::memory_order_relaxed)};
    return true;
  }

 private:
  struct Cell {
    std::atomic<std::uint32_t> generation{0};
    std::atomic<std::uint32_t> stamp{0};
    std::atomic<float> x{0};
    std::atomic<float> y{0};
    std::atomic<float> z{0};
  };

  PagedArray<Cell> cells_;
  std::atomic<bool> written_{false};
};

}  // namespace sori
