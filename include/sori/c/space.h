#pragma once

// 3D.
//
// +x is right and +y is up. Ahead is -z, or +z if the space is left-handed.

#include "sori/c/options.h"

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(modernize-use-using,readability-identifier-naming): this is C.

/// Where it is now. Call it as often as the game draws: it takes no lock, and the engine works out a velocity.
SORI_API void sori_set_position(sori_engine* engine, sori_movable thing, float x, float y, float z);
SORI_API void sori_set_positions(sori_engine* engine, const sori_movable* things, const sori_vec3* positions,
                                 uint32_t count);
/// Moves it in a straight line over `seconds`, with the Doppler shift of that.
SORI_API sori_ticket sori_glide(sori_engine* engine, sori_movable thing, float x, float y, float z, double seconds,
                                sori_frame at);
/// Moves it with no Doppler shift.
SORI_API sori_ticket sori_teleport(sori_engine* engine, sori_movable thing, float x, float y, float z, sori_frame at);
/// From now on its Doppler shift comes from this, and not from its moves.
SORI_API sori_ticket sori_set_velocity(sori_engine* engine, sori_movable thing, float x, float y, float z,
                                       sori_frame at);
/// Where a listener looks, or where a source's cone points. An `up` of zeros is +y.
SORI_API sori_ticket sori_set_direction(sori_engine* engine, sori_movable thing, float x, float y, float z, float up_x,
                                        float up_y, float up_z, sori_frame at);

SORI_API sori_emitter sori_add_emitter(sori_engine* engine, float x, float y, float z);
/// Its voices stay where it was and finish.
SORI_API void sori_remove_emitter(sori_engine* engine, sori_emitter emitter);
/// The first has index 0.
SORI_API sori_listener sori_get_listener(sori_engine* engine, int32_t index);
/// For split screen: 1 to 8.
SORI_API void sori_set_listener_count(sori_engine* engine, int32_t count);

typedef struct sori_space {
  sori_stamp stamp;
  float units_per_metre;  ///< 1.
  sori_bool left_handed;
  float speed_of_sound;  ///< In metres a second: 343.3.
  float doppler;         ///< Scales all Doppler shifts: 1.
  float air_absorption;  ///< 1 dulls far sounds as real air does.
  float pan_width;       ///< For 2D games: a sound pans fully at half this width to the listener's side.
} sori_space;
SORI_API sori_space sori_space_defaults(void);
SORI_API void sori_set_space(sori_engine* engine, const sori_space* space);
SORI_API void sori_get_space(sori_engine* engine, sori_space* out);

/// A region in which 3D sounds send to a bus: a box of `size`, grown by `radius` all round.
typedef struct sori_zone_shape {
  sori_stamp stamp;
  sori_vec3 position, size;
  float radius;
  float edge;      ///< How far outside the region its effect fades to nothing: 2.
  sori_send send;  ///< Its level is 1.
} sori_zone_shape;
SORI_API sori_zone_shape sori_zone_shape_defaults(void);
SORI_API sori_zone sori_add_zone(sori_engine* engine, const sori_zone_shape* shape, char** error);
SORI_API void sori_remove_zone(sori_engine* engine, sori_zone zone);

/// How many loudspeakers to mix for: 1, 2, 4, 6 or 8, or 0 for those of the output.
SORI_API void sori_set_speakers(sori_engine* engine, int32_t count);
SORI_API int32_t sori_get_speakers(sori_engine* engine);
/// Renders 3D sounds for headphones.
SORI_API void sori_set_hrtf(sori_engine* engine, sori_bool on);
SORI_API sori_bool sori_get_hrtf(sori_engine* engine);
/// Uses the ears in this SOFA file, or the built-in ones again if the path is empty.
SORI_API sori_bool sori_load_hrtf(sori_engine* engine, const char* sofa_path, char** error);

// NOLINTEND(modernize-use-using,readability-identifier-naming)
#ifdef __cplusplus
}
#endif
