#pragma once

#include <string>
#include <vector>

#include "dice.hpp"
#include "support/temp_dir.hpp"

namespace sori::soak {

/// A tone with a little noise, interleaved.
std::vector<float> make_samples(std::size_t frames, int channels);

/// The audio, banks and pack that the soak plays. No clip lasts more than two seconds. Any thread.
class GameFiles : public test::TempDir {
 public:
  GameFiles();

  /// Some are missing or broken, and one is in the pack.
  const std::vector<std::string>& audio() const { return audio_; }
  /// The bytes of an audio file.
  const std::vector<std::byte>& bytes() const { return bytes_; }

  // These save a new edition as a designer would, which now and then is broken or half written.
  void edit_bank(Dice& dice) const;
  void edit_audio(Dice& dice) const;
  void edit_pack(Dice& dice) const;
  /// Saves editions that are sound.
  void mend() const;

 private:
  void write_audio(std::string_view name, int rate, int channels, double seconds) const;

  std::vector<std::string> audio_;
  std::vector<std::byte> bytes_;
};

}  // namespace sori::soak
