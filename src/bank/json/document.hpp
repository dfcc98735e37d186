#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "bank/problems.hpp"

namespace sori {

inline constexpr std::size_t kMaxJsonBytes = std::size_t{128} << 20;
inline constexpr std::size_t kMaxJsonValues = 10'000'000;
inline constexpr std::size_t kMaxJsonDepth = 32;

enum class JsonType : std::uint8_t { kNull, kBoolean, kNumber, kText, kList, kObject };

/// A parsed JSON file that remembers where each value stood. Read it through JsonValue.
struct JsonDocument {
  /// A piece of `strings`.
  struct Piece {
    std::uint32_t start = 0;
    std::uint32_t size = 0;
  };

  struct Node {
    JsonType type = JsonType::kNull;
    /// Whether `whole` is the number, which `number` may only be near.
    bool is_whole = false;
    std::uint32_t line = 0;
    std::uint32_t parent = 0;
    /// The place in the parent.
    std::uint32_t ordinal = 0;
    /// The first node that is not inside this one.
    std::uint32_t end = 0;
    Piece key;
    Piece text;
    double number = 0;
    std::uint64_t whole = 0;
  };

  std::string_view view(Piece piece) const { return std::string_view(strings).substr(piece.start, piece.size); }
  /// Such as `sounds.json:3: sounds.coin.bus`.
  std::string place(std::uint32_t node) const;

  std::string path;
  /// In the order of the text, so a node's children follow it.
  std::vector<Node> nodes;
  std::string strings;
  /// For a file in a pack, where its name there starts in `path`. Otherwise 0.
  std::size_t name_in_pack = 0;
  /// The nodes that readers have taken for the names of files, whatever their keys. Packing goes by this.
  mutable std::vector<std::uint32_t> file_names;
  /// Seeds what is drawn from its ranges. A timeline gives its own seed, so it is known only after parsing.
  mutable std::uint64_t seed = 1;
};

/// Parses JSON with comments. A repeated key, or a slip whose meaning is plain, gives a problem and the document, so
/// that its other problems can be found too. Other bad syntax gives a problem and nothing.
std::unique_ptr<JsonDocument> parse_json(std::string_view path, std::string_view text, Problems& problems);

}  // namespace sori
