// What libFuzzer calls. SORI_FUZZ in the environment names the kind of file.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "mutation.hpp"
#include "readers.hpp"

namespace sori::fuzz {
namespace {

const FileKind& chosen_kind() {
  static const char* const name = std::getenv("SORI_FUZZ");
  static const FileKind& kind = find_kind(name != nullptr ? name : "");
  return kind;
}

std::string_view text_of(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static_cast<void>(chosen_kind().read(text_of(data, size)));
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
  static std::string donor;
  std::minstd_rand random(seed);
  const std::string_view text = text_of(data, size);
  if (donor.empty() || random() % 16 == 0) donor = text;
  std::string changed;
  if (chosen_kind().shape == Shape::kJson && random() % 10 != 0) changed = mutate_json(text, donor, random);
  if (chosen_kind().shape == Shape::kLines && random() % 2 != 0) changed = mutate_lines(text, donor, random);
  if (changed.empty() || changed.size() > room) return LLVMFuzzerMutate(data, size, room);
  return std::ranges::copy(changed, data).out - data;
}
}
// NOLINTEND(readability-identifier-naming)

}  // namespace sori::fuzz
