// Compiled as pedantic C99, with warnings as errors.

#include "sori/sori.h"

sori_voice play_left_at_half_from_c(sori_engine* audio, sori_sound sound) {
  sori_play_options options = sori_play_options_defaults();
  options.volume = 0.5F;
  options.pan = -1;
  return sori_play(audio, sound, &options);
}
