#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "bank/design/design.hpp"
#include "mixer/command.hpp"

namespace sori {

/// One of the numbers that a layer, a variation or a case gives to all below it.
struct LayerNumber {
  enum class Key : std::uint8_t { kVolume, kPitch, kPan, kFrom, kDelay, kFade, kLowPass, kHighPass };

  Key key;
  RandomRange span;
};

template <class Visit>
void for_each_number(const DesignNode& node, Visit&& visit) {
  int key = 0;
  for (const auto* span :
       {&node.volume, &node.pitch, &node.pan, &node.from, &node.delay, &node.fade, &node.low_pass, &node.high_pass}) {
    if (*span) visit(LayerNumber{static_cast<LayerNumber::Key>(key), **span});
    ++key;
  }
}

/// One file of a play, with what the nodes above it add up to.
struct ChosenLayer {
  using Key = LayerNumber::Key;

  /// The last three keys replace what a node above gives, and the others combine with it.
  HWY_INLINE void take(Key key, double number) {
    const auto value = static_cast<float>(number);
    // clang-format off
    switch (key) {
      case Key::kVolume:   values.volume = std::min(values.volume * value, kMaxVolume); break;
      case Key::kPitch:    values.pitch = std::min(values.pitch * value, kMaxLayerPitch); break;
      case Key::kPan:      values.pan += value; break;
      case Key::kFrom:     from += number; break;
      case Key::kDelay:    delay += number; break;
      case Key::kFade:     fade = number; break;
      case Key::kLowPass:  values.low_pass = value; break;
      case Key::kHighPass: values.high_pass = value; break;
    }
    // clang-format on
  }

  LayerValues values;
  int node = 0;
  /// The index of the sound that holds its file.
  std::uint32_t source = 0;
  double from = 0;
  double delay = 0;
  double fade = 0;
  std::optional<bool> loop;
  /// No node has any of the four above.
  bool is_simple = true;
  /// Whether its curves do.
  bool has_sends = false;
  /// By key: a node has given it a number that those above must leave alone.
  std::array<bool, 8> settled{};
};

}  // namespace sori
