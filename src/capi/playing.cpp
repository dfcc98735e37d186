// Starting voices, and the verbs.

#include "capi/options.hpp"

using namespace sori;
using namespace sori::capi;

sori_voice sori_play(sori_engine* engine, sori_sound sound, const sori_play_options* options) {
  return call(engine, __func__,
              [&](Engine& audio) { return to_c(audio.play(as<Sound>(sound), as_play_options(options))); });
}

sori_voice sori_play_named(sori_engine* engine, const char* id_or_path, const sori_play_options* options) {
  return call(engine, __func__,
              [&](Engine& audio) { return to_c(audio.play(as_text(id_or_path), as_play_options(options))); });
}

uint32_t sori_play_tag(sori_engine* engine, sori_tag tag, const sori_play_options* options, sori_voice* out,
                       uint32_t capacity) {
  return call(engine, __func__, [&](Engine& audio) {
    return put_list(audio.play(as<Tag>(tag), as_play_options(options)), out, capacity);
  });
}

sori_ticket sori_stop(sori_engine* engine, sori_target target, double fade, sori_frame at) {
  return call(engine, __func__,
              [&](Engine& audio) { return to_c(audio.stop(as_target(target), Seconds(fade), as_frame(at))); });
}

sori_ticket sori_pause(sori_engine* engine, sori_target target, double fade, sori_frame at) {
  return call(engine, __func__,
              [&](Engine& audio) { return to_c(audio.pause(as_target(target), Seconds(fade), as_frame(at))); });
}

sori_ticket sori_resume(sori_engine* engine, sori_target target, double fade, sori_frame at) {
  return call(engine, __func__,
              [&](Engine& audio) { return to_c(audio.resume(as_target(target), Seconds(fade), as_frame(at))); });
}

sori_ticket sori_seek(sori_engine* engine, sori_target target, double position, double fade, sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) {
    return to_c(audio.seek(as_target(target), Seconds(position), Seconds(fade), as_frame(at)));
  });
}

sori_ticket sori_mute(sori_engine* engine, sori_target target, double fade, sori_frame at) {
  return call(engine, __func__,
              [&](Engine& audio) { return to_c(audio.mute(as_target(target), Seconds(fade), as_frame(at))); });
}

sori_ticket sori_unmute(sori_engine* engine, sori_target target, double fade, sori_frame at) {
  return call(engine, __func__,
              [&](Engine& audio) { return to_c(audio.unmute(as_target(target), Seconds(fade), as_frame(at))); });
}

sori_ticket sori_set_volume(sori_engine* engine, sori_target target, float volume, double fade, sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) {
    return to_c(audio.set_volume(as_target(target), volume, Seconds(fade), as_frame(at)));
  });
}

sori_ticket sori_multiply_volume(sori_engine* engine, sori_target target, float factor, double fade, sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) {
    return to_c(audio.multiply_volume(as_target(target), factor, Seconds(fade), as_frame(at)));
  });
}

sori_ticket sori_set_pitch(sori_engine* engine, sori_target target, float pitch, double fade, sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) {
    return to_c(audio.set_pitch(as_target(target), pitch, Seconds(fade), as_frame(at)));
  });
}

sori_ticket sori_set_pan(sori_engine* engine, sori_target target, float pan, double fade, sori_frame at) {
  return call(engine, __func__,
              [&](Engine& audio) { return to_c(audio.set_pan(as_target(target), pan, Seconds(fade), as_frame(at))); });
}

sori_ticket sori_set_low_pass(sori_engine* engine, sori_target target, float hz, double fade, sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) {
    return to_c(audio.set_low_pass(as_target(target), hz, Seconds(fade), as_frame(at)));
  });
}

sori_ticket sori_set_high_pass(sori_engine* engine, sori_target target, float hz, double fade, sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) {
    return to_c(audio.set_high_pass(as_target(target), hz, Seconds(fade), as_frame(at)));
  });
}

sori_ticket sori_set_occlusion(sori_engine* engine, sori_target target, float amount, double fade, sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) {
    return to_c(audio.set_occlusion(as_target(target), amount, Seconds(fade), as_frame(at)));
  });
}

sori_bool sori_set_send(sori_engine* engine, sori_target from, sori_bus to, float level, double fade, sori_frame at,
                        sori_ticket* ticket, char** error) {
  put(ticket, {});
  return call(engine, __func__, error, [&](Engine& audio) {
    return done_or_logged(
        audio.set_send(as_target(from), as<Bus>(to), level, Seconds(fade), as_frame(at)).map([&](Ticket timed) {
          put(ticket, to_c(timed));
        }));
  });
}

sori_ticket sori_finish_loop(sori_engine* engine, sori_target target, sori_frame at) {
  return call(engine, __func__,
              [&](Engine& audio) { return to_c(audio.finish_loop(as_target(target), as_frame(at))); });
}

sori_ticket sori_report(sori_engine* engine, sori_voice voice, sori_frame at) {
  return call(engine, __func__, [&](Engine& audio) { return to_c(audio.report(as<Voice>(voice), as_frame(at))); });
}

void sori_set_parameter(sori_engine* engine, const char* name, double value, double fade, sori_frame at) {
  call(engine, __func__,
       [&](Engine& audio) { audio.set_parameter(as_text(name), value, Seconds(fade), as_frame(at)); });
}

void sori_set_voice_parameter(sori_engine* engine, sori_voice voice, const char* name, double value, double fade,
                              sori_frame at) {
  call(engine, __func__, [&](Engine& audio) {
    audio.set_parameter(as<Voice>(voice), as_text(name), value, Seconds(fade), as_frame(at));
  });
}

void sori_set_switch(sori_engine* engine, const char* name, const char* value, sori_frame at) {
  call(engine, __func__, [&](Engine& audio) { audio.set_switch(as_text(name), as_text(value), as_frame(at)); });
}
