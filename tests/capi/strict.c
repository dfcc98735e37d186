// Compiled as pedantic C99, with warnings as errors.

#include "sori/sori.h"

sori_voice play_left_at_half_from_c(sori_engine* audio, sori_sound sound) {
  return sori_play(audio, sound, &(sori_play_options){.volume = {0.5}, .pan = {-1}});
}
