#pragma once

// Starting voices, and the verbs.

#include "sori/c/options.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Starts a voice, or returns 0 if the call was refused.
SORI_API sori_voice sori_play(sori_engine* engine, sori_sound sound, const sori_play_options* options);
/// Plays the sound with this id, or else the file at this path, which is loaded on first use and stays loaded.
SORI_API sori_voice sori_play_named(sori_engine* engine, const char* id_or_path, const sori_play_options* options);
/// Starts every sound of the tag on the same frame, and lists the voices.
SORI_API uint32_t sori_play_tag(sori_engine* engine, sori_tag tag, const sori_play_options* options, sori_voice* out,
                                uint32_t capacity);

// Verbs
//
// Each ramps over `fade`, which is never shorter than 5 ms, and acts on engine frame `at`. So `0, SORI_NOW` is at once,
// with no click. A sound, tag, bus or emitter has a pause, mute and volume of its own, which hold for future voices
// too.

/// With SORI_NOW, it also cancels voices that are scheduled.
SORI_API sori_ticket sori_stop(sori_engine* engine, sori_target target, double fade, sori_frame at);
SORI_API sori_ticket sori_pause(sori_engine* engine, sori_target target, double fade, sori_frame at);
SORI_API sori_ticket sori_resume(sori_engine* engine, sori_target target, double fade, sori_frame at);
/// Crossfades to `position`, in seconds of the clip.
SORI_API sori_ticket sori_seek(sori_engine* engine, sori_target target, double position, double fade, sori_frame at);
SORI_API sori_ticket sori_mute(sori_engine* engine, sori_target target, double fade, sori_frame at);
SORI_API sori_ticket sori_unmute(sori_engine* engine, sori_target target, double fade, sori_frame at);
SORI_API sori_ticket sori_set_volume(sori_engine* engine, sori_target target, float volume, double fade, sori_frame at);
SORI_API sori_ticket sori_multiply_volume(sori_engine* engine, sori_target target, float factor, double fade,
                                          sori_frame at);
SORI_API sori_ticket sori_set_pitch(sori_engine* engine, sori_target target, float pitch, double fade, sori_frame at);
SORI_API sori_ticket sori_set_pan(sori_engine* engine, sori_target target, float pan, double fade, sori_frame at);
/// 3 dB down at `hz`. 0 turns the filter off.
SORI_API sori_ticket sori_set_low_pass(sori_engine* engine, sori_target target, float hz, double fade, sori_frame at);
SORI_API sori_ticket sori_set_high_pass(sori_engine* engine, sori_target target, float hz, double fade, sori_frame at);
/// How much is in the way, from 0 to 1. A fade of 0 smooths it over 0.1 s.
SORI_API sori_ticket sori_set_occlusion(sori_engine* engine, sori_target target, float amount, double fade,
                                        sori_frame at);
/// Sends a share of the target's sound to another bus as well. A cycle is an error. `ticket` may be null.
SORI_API sori_bool sori_set_send(sori_engine* engine, sori_target from, sori_bus to, float level, double fade,
                                 sori_frame at, sori_ticket* ticket, char** error);
/// Lets the present pass of the loop finish, and then plays on to the end.
SORI_API sori_ticket sori_finish_loop(sori_engine* engine, sori_target target, sori_frame at);
/// Asks for a SORI_NOTE_REPORT with the voice's state and position on that very frame.
SORI_API sori_ticket sori_report(sori_engine* engine, sori_voice voice, sori_frame at);

#ifdef __cplusplus
}
#endif
