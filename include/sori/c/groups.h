#pragma once

// Buses and tags.

#include "sori/c/basics.h"

#ifdef __cplusplus
extern "C" {
#endif

/// "master", "music", "sfx", "ui", or one that was added. sori_get_bus logs an unknown name; sori_find_bus does not.
SORI_API sori_bus sori_get_bus(sori_engine* engine, const char* name);
SORI_API sori_bus sori_find_bus(sori_engine* engine, const char* name);
/// A parent of 0 is "master". Adding the same bus again returns it.
SORI_API sori_bus sori_add_bus(sori_engine* engine, const char* name, sori_bus parent, char** error);

/// The tag of this name, which is made on first use.
SORI_API sori_tag sori_get_tag(sori_engine* engine, const char* name);
SORI_API void sori_add_to_tag(sori_engine* engine, sori_tag tag, sori_sound sound);
SORI_API void sori_remove_from_tag(sori_engine* engine, sori_tag tag, sori_sound sound);
/// Its sounds stay loaded.
SORI_API void sori_clear_tag(sori_engine* engine, sori_tag tag);
SORI_API uint32_t sori_get_sounds(sori_engine* engine, sori_tag tag, sori_sound* out, uint32_t capacity);

#ifdef __cplusplus
}
#endif
