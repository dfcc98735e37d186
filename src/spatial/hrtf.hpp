#pragma once

#include <memory>
#include <string_view>

#include "base/block.hpp"
#include "sori/file_system.hpp"
#include "sori/result.hpp"
#include "spatial/ambisonics.hpp"

namespace sori {

/// The filters that take an ambisonic field to the two ears, at one rate. They never change.
class HrtfFilters;

/// The set that is built into the library. It needs no file, and takes no noticeable time.
std::shared_ptr<const HrtfFilters> builtin_hrtf(int rate);

/// The filters for a SOFA file. `name` is for messages.
Result<std::shared_ptr<const HrtfFilters>> read_hrtf(Reader& sofa, std::string_view name, int rate);

/// Decodes one field. Making it allocates; decode() is for the audio thread.
class BinauralDecoder {
 public:
  explicit BinauralDecoder(int rate);
  ~BinauralDecoder();

  /// Adds a block of the field (kFieldChannels rows, or null for silence) to `left` and `right`. If `filters` are not
  /// those of the last call, it crosses over without a click.
  void decode(const Row* field, const HrtfFilters& filters, Row& left, Row& right);

  /// Whether earlier blocks are still ringing out, so that decode() must be called even for silence.
  bool is_ringing() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sori
