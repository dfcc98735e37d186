// Records are found by their signatures rather than by following the file's links, which would take a whole parser.
// The layouts are those of the HDF5 File Format Specification, version 3.
#include "spatial/sofa/hdf5_damage.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

namespace sori {
namespace {

using namespace std::string_view_literals;

// A real file has a few dozen. The limit bounds the time spent on one that is nothing but signatures.
constexpr int kMaxHdf5Records = 2'000;
constexpr std::size_t kMaxHdf5RecordBytes = 1 << 18;

// Little-endian, with zeros past the end.
std::uint64_t hdf5_number(std::string_view bytes, std::size_t at, std::size_t size) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < size && at + i < bytes.size(); ++i) {
    value |= std::uint64_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
  }
  return value;
}

// Bob Jenkins's lookup3 hash.
std::uint32_t hdf5_checksum(std::string_view bytes) {
  std::array<std::uint32_t, 3> state{};
  state.fill(0xdeadbeef + static_cast<std::uint32_t>(bytes.size()));
  for (;; bytes.remove_prefix(12)) {
    for (std::size_t i = 0; i < 3; ++i) state[i] += static_cast<std::uint32_t>(hdf5_number(bytes, 4 * i, 4));
    if (bytes.size() <= 12) break;
    for (const int turn : {4, 6, 8, 16, 19, 4}) {
      const auto [a, b, c] = state;
      state = {b, c + b, (a - c) ^ std::rotl(c, turn)};
    }
  }
  for (const int turn : {14, 11, 25, 16, 4, 14, 24}) {
    const auto [a, b, c] = state;
    state = {b, (c ^ b) - std::rotl(b, turn), a};
  }
  return state[1];
}

bool checksum_follows(std::string_view record, std::uint64_t size) {
  return size <= kMaxHdf5RecordBytes && size + 4 <= record.size() &&
         hdf5_checksum(record.substr(0, size)) == hdf5_number(record, size, 4);
}

bool is_sound_superblock(std::string_view file) {
  const std::uint64_t version = hdf5_number(file, 8, 1);
  if (version >= 2) return checksum_follows(file, 12 + 4 * hdf5_number(file, 9, 1));
  // The older ones have no checksum, so make sure of the way to the root.
  const std::size_t width = std::min<std::size_t>(hdf5_number(file, 13, 1), 8);
  const std::uint64_t root = hdf5_number(file, 24 + 4 * version + 5 * width, width);
  return root < file.size() && hdf5_number(file, 14, 1) == width;
}

// An object header is a run of messages, some of which point to further runs.
bool is_sound_object(std::string_view file, std::size_t start) {
  const std::uint64_t flags = hdf5_number(file, start + 5, 1);
  const std::size_t size_at = 6 + ((flags & 0x20) != 0 ? 16 : 0) + ((flags & 0x10) != 0 ? 4 : 0);
  const std::size_t size_bytes = std::size_t{1} << (flags & 3);
  const std::size_t message_head = (flags & 4) != 0 ? 6 : 4;
  const std::size_t width = std::min<std::size_t>(hdf5_number(file, hdf5_number(file, 8, 1) >= 2 ? 9 : 13, 1), 8);
  constexpr std::uint64_t kContinuation = 0x10;

  struct Run {
    std::uint64_t start;
    std::uint64_t head;
    std::uint64_t size;
  };
  std::vector<Run> runs = {
      {start, size_at + size_bytes, size_at + size_bytes + hdf5_number(file, start + size_at, size_bytes)}};
  for (std::size_t total = 0; !runs.empty();) {
    const Run run = runs.back();
    runs.pop_back();
    if (run.start >= file.size() || run.size < run.head || !checksum_follows(file.substr(run.start), run.size)) {
      return false;
    }
    total += run.size;
    if (total > kMaxHdf5RecordBytes) return false;
    const std::string_view bytes = file.substr(run.start, run.size);
    for (std::size_t at = run.head; at + message_head <= run.size; at += message_head + hdf5_number(bytes, at + 1, 2)) {
      if (hdf5_number(bytes, at, 1) != kContinuation) continue;
      const std::size_t body = at + message_head;
      runs.push_back({hdf5_number(bytes, body, width), 4, hdf5_number(bytes, body + width, width) - 4});
    }
  }
  return true;
}

// The sizes of a heap's header and tables depend on much else, but they are small enough to try every one.
bool is_sound_heap_table(std::string_view file, std::size_t start) {
  for (std::size_t size = 16; size < 1024; ++size) {
    if (checksum_follows(file.substr(start), size)) return true;
  }
  return false;
}

// A heap's block is a power of two long. Its checksum follows an offset of 1 to 8 bytes, and counts itself as zero.
bool is_sound_heap_block(std::string_view file, std::size_t start) {
  for (std::size_t size = 256; size <= 65'536 && start + size <= file.size(); size *= 2) {
    for (std::size_t at = 14; at <= 21; ++at) {
      std::string block(file.substr(start, size));
      if (hdf5_checksum(block.replace(at, 4, 4, '\0')) == hdf5_number(file, start + at, 4)) return true;
    }
  }
  return false;
}

// An index of chunks has no checksum. Each entry is a size, a place in the array, and an address, in 8-byte words.
bool is_sound_chunk_index(std::string_view file, std::size_t start) {
  const auto word = [&](std::size_t index) { return hdf5_number(file, start + 24 + 8 * index, 8); };
  // The first chunk's place is all zeros, which tells how long an entry is.
  std::size_t words = 2;
  while (words < 8 && word(words - 1) == 0) ++words;
  const std::size_t entries = hdf5_number(file, start + 6, 2);
  for (std::size_t at = 0; at < entries * words; at += words) {
    for (std::size_t i = 0; i < words; ++i) {
      if (word(at + i) >= 1U << 30) return false;
    }
    if (word(at) + word(at + words - 1) > file.size()) return false;
  }
  return true;
}

struct Hdf5Record {
  std::string_view signature;
  bool (*is_sound)(std::string_view file, std::size_t start);
};

// Each signature ends in a version or a type, which makes a chance match in the data a one in 10^12 event.
constexpr std::array kHdf5Records = {
    Hdf5Record{"OHDR\2"sv, is_sound_object}, Hdf5Record{"FRHP\0"sv, is_sound_heap_table},
    Hdf5Record{"FHIB\0"sv, is_sound_heap_table}, Hdf5Record{"FHDB\0"sv, is_sound_heap_block},
    Hdf5Record{"TREE\1"sv, is_sound_chunk_index}};

}  // namespace

std::optional<std::size_t> find_hdf5_damage(std::string_view file) {
  if (!is_sound_superblock(file)) return 0;
  int records = 0;
  for (const auto& [signature, is_sound] : kHdf5Records) {
    for (std::size_t at = file.find(signature); at != std::string_view::npos; at = file.find(signature, at + 1)) {
      if (++records > kMaxHdf5Records || !is_sound(file, at)) return at;
    }
  }
  return std::nullopt;
}

}  // namespace sori
