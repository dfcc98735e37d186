// The game that the manual's C samples belong to. It is compiled and never linked.

#include <sori/sori.h>
#include <stdio.h>
#include <string.h>

extern sori_engine* audio;
extern sori_sound shot;
extern sori_voice voice;
extern float loudness, x, y, z;

typedef struct {
  const char* bytes;
  uint64_t size;
} Asset;
Asset* find_asset(const char* path);
void forget(sori_voice ended);
void add_to_menu(const char* label, const char* value);

#include "c.inc"
