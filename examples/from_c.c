// Sori from C99: a sound circles the listener in a hall, and the program prints its level.

#define _POSIX_C_SOURCE 199309L  // For nanosleep.

#include <sori/sori.h>
#include <stdio.h>

#ifdef _WIN32
#include <windows.h>
static void wait_a_frame(void) { Sleep(20); }
#else
#include <time.h>
static void wait_a_frame(void) { nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL); }
#endif

static int give_up(sori_engine* audio, char* error) {
  fprintf(stderr, "%s\n", error);
  sori_free(error);
  sori_destroy(audio);
  return 1;
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fprintf(stderr, "Usage: example_from_c FILE\n");
    return 2;
  }
  char* error = NULL;
  sori_engine* audio = sori_create(NULL, &error);  // The default device. Without one it runs silently.
  if (!audio) return give_up(audio, error);
  const sori_sound sound = sori_load(audio, argv[1], NULL, &error);
  if (!sound) return give_up(audio, error);

  // With no place for the error, a failure is logged.
  const sori_bus sfx = sori_get_bus(audio, "sfx");
  sori_effect_options reverb = sori_effect_options_defaults();
  reverb.preset = "hall";
  sori_add_effect(audio, sfx, "reverb", &reverb, NULL);
  sori_meter* meter = sori_meter_create(audio, sfx);

  float x = 0;
  float z = -2;
  sori_play_options options = sori_play_options_defaults();
  options.volume = 0.8F;
  options.loop = 1;
  options.position = (sori_vec3){x, 0, z};
  const sori_voice voice = sori_play(audio, sound, &options);
  sori_stop(audio, voice, 0.5, sori_earliest_frame(audio) + sori_to_frames(audio, 1.5));

  // The game's loop. There is no update call to make.
  for (int frame = 1; sori_get_state(audio, voice) != SORI_VOICE_STOPPED; ++frame) {
    wait_a_frame();
    x -= 0.06F * z;
    z += 0.06F * x;
    sori_set_position(audio, voice, x, 0, z);
    if (frame % 20 == 0) {
      sori_levels levels;
      sori_meter_levels(meter, &levels);
      printf("at %+.1f, %+.1f: peak %.0f dB\n", x, z, sori_gain_to_db(levels.peak));
    }
  }
  const sori_fate fate = sori_get_fate(audio, voice);
  printf("Sori %s: the voice's fate is \"%s\"\n", sori_version(), sori_fate_name(fate));

  sori_meter_destroy(meter);
  sori_destroy(audio);
  return fate == SORI_FATE_HEARD ? 0 : 1;
}
