#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/channel.hpp"
#include "mixer/command.hpp"

namespace sori {

/// The audio that reaches the mixer in the same block as its play. Such a voice starts as if its sound had been loaded,
/// so the orders in between find it sounding, and it does not matter just when the load ended.
class EarlyAudio {
 public:
  EarlyAudio() { attaches_.reserve(kMostAtOnce); }

  /// Before the commands up to number `end` are taken. What it finds lasts until they have been.
  void look_through(const Channel<Command>& commands, std::uint64_t end) {
    attaches_.clear();
    commands.peek(end, [&](const Command& command) {
      if (command.order.verb == Verb::kAttach && attaches_.size() < kMostAtOnce) attaches_.push_back(&command);
    });
    std::ranges::sort(attaches_, {}, voice_of);
  }

  /// `own` is what the voice's play has.
  const VoiceAudio& best_for(Voice voice, const VoiceAudio& own) const {
    if (own.clip != nullptr) return own;
    const auto found = std::ranges::lower_bound(attaches_, voice, {}, voice_of);
    return found != attaches_.end() && voice_of(*found) == voice ? (*found)->launch.audio : own;
  }

 private:
  // Any more get their audio in their turn.
  static constexpr std::size_t kMostAtOnce = 8192;

  static Voice voice_of(const Command* command) {
    return {command->order.target.index, command->order.target.generation};
  }

  std::vector<const Command*> attaches_;
};

}  // namespace sori
