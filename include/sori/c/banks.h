#pragma once

// Banks and packs.

#include "sori/c/basics.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

typedef struct sori_bank_options {
  sori_bool read_audio;  ///< Reads every sound's audio now, so that a broken file is an error too.
  sori_bool watch;       ///< Reloads the bank and its audio when they change on disk.
} sori_bank_options;

/// Loads a bank or a pack, whose sounds then play by id. One with any problem is refused whole, with a line for each.
SORI_API sori_bank sori_load_bank(sori_engine* engine, const char* path, const sori_bank_options* options,
                                  char** error);
/// Takes back that load. Its buses stay.
SORI_API void sori_unload_bank(sori_engine* engine, sori_bank bank);

typedef int32_t sori_pack_encoding;
enum { SORI_PACK_KEEP = 0, SORI_PACK_VORBIS = 1, SORI_PACK_FLAC = 2 };

typedef struct sori_pack_options {
  const char* const* buses;  ///< Those that the game adds itself, which the bank may name.
  const char* const* banks;  ///< Those that the game loads first, whose buses, sounds and snapshots it may name.
  uint32_t bus_count, bank_count;
  sori_pack_encoding encoding;  ///< What becomes of uncompressed audio.
} sori_pack_options;

/// Writes a bank and all its audio to one ZIP file. After a failure, whatever was at `out` stays as it was.
SORI_API sori_bool sori_write_pack(const char* bank, const char* out, const sori_pack_options* options, char** error);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif
