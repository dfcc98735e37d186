// Sounds, banks, packs, buses and tags.

#include "capi/options.hpp"
#include "sori/pack.hpp"

using namespace sori;
using namespace sori::capi;

static LoadOptions as_load_options(const sori_load_options* options) {
  const sori_load_options from = or_defaults("options", options, sori_load_options_defaults);
  return {std::string(as_text(from.id)), as_enum("hold", from.hold, Hold::kStreamed), as_settings(&from.settings)};
}

template <class Sample>
static sori_sound load_samples(Engine& audio, const Sample* samples, std::uint64_t count, PcmFormat format,
                               const sori_load_options* options) {
  return to_c(take(audio.load_pcm(as_span("samples", samples, count), format, as_load_options(options))));
}

sori_sound sori_load(sori_engine* engine, const char* path, const sori_load_options* options, char** error) {
  return call(engine, __func__, error,
              [&](Engine& audio) { return to_c(take(audio.load(as_text(path), as_load_options(options)))); });
}

sori_sound sori_load_async(sori_engine* engine, const char* path, const sori_load_options* options) {
  return call(engine, __func__,
              [&](Engine& audio) { return to_c(audio.load_async(as_text(path), as_load_options(options))); });
}

sori_sound sori_declare(sori_engine* engine, const char* path, const sori_load_options* options) {
  return call(engine, __func__,
              [&](Engine& audio) { return to_c(audio.declare(as_text(path), as_load_options(options))); });
}

sori_sound sori_load_memory(sori_engine* engine, const void* bytes, uint64_t size, const sori_load_options* options,
                            char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return to_c(
        take(audio.load(as_span("bytes", static_cast<const std::byte*>(bytes), size), as_load_options(options))));
  });
}

sori_sound sori_load_pcm(sori_engine* engine, const float* samples, uint64_t sample_count, int32_t rate,
                         int32_t channels, const sori_load_options* options, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return load_samples(audio, samples, sample_count, {rate, channels}, options);
  });
}

sori_sound sori_load_pcm16(sori_engine* engine, const int16_t* samples, uint64_t sample_count, int32_t rate,
                           int32_t channels, const sori_load_options* options, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    return load_samples(audio, samples, sample_count, {rate, channels}, options);
  });
}

void sori_unload(sori_engine* engine, sori_target sound_or_tag) {
  call(engine, __func__, [&](Engine& audio) {
    const Sound sound = as<Sound, Tag>(sound_or_tag);
    kind_of(sound_or_tag) == Kind::kTag ? audio.unload(as<Tag>(sound_or_tag)) : audio.unload(sound);
  });
}

void sori_preload(sori_engine* engine, sori_target sound_or_tag) {
  call(engine, __func__, [&](Engine& audio) {
    const Sound sound = as<Sound, Tag>(sound_or_tag);
    kind_of(sound_or_tag) == Kind::kTag ? audio.preload(as<Tag>(sound_or_tag)) : audio.preload(sound);
  });
}

sori_bool sori_prepare(sori_engine* engine, sori_sound sound, double from, char** error) {
  return call(engine, __func__, error,
              [&](Engine& audio) { return done(audio.prepare(as<Sound>(sound), Seconds(from))); });
}

sori_sound sori_find_sound(sori_engine* engine, const char* id) {
  return call(engine, __func__, [&](Engine& audio) { return to_c(audio.find_sound(as_text(id))); });
}

void sori_configure(sori_engine* engine, sori_sound sound, const sori_sound_settings* settings) {
  call(engine, __func__, [&](Engine& audio) { audio.configure(as<Sound>(sound), as_settings(settings)); });
}

sori_load_state sori_get_load_state(sori_engine* engine, sori_sound sound) {
  return call(engine, __func__, [&](Engine& audio) { return to_c(audio.load_state(as<Sound>(sound))); });
}

sori_bool sori_get_progress(sori_engine* engine, sori_tag tag, sori_progress* out) {
  const LoadProgress progress = call(engine, __func__, [&](Engine& audio) { return audio.progress(as<Tag>(tag)); });
  put(out, {progress.ready, progress.failed, progress.total});
  return progress.done();
}

sori_bool sori_get_sound_info(sori_engine* engine, sori_sound sound, sori_sound_info* out) {
  put(out, {});
  return call(engine, __func__, [&](Engine& audio) {
    const std::optional<ClipInfo> info = audio.info(as<Sound>(sound));
    if (!info) return false;
    const LoopRegion loop = info->loop.value_or(LoopRegion{});
    put(out, {info->length().count(), info->frames, loop.start, loop.end, info->bytes, info->rate, info->channels,
              to_c(info->hold)});
    return true;
  });
}

sori_bank sori_load_bank(sori_engine* engine, const char* path, const sori_bank_options* options, char** error) {
  return call(engine, __func__, error, [&](Engine& audio) {
    const auto& [read_audio, watch] = or_zeros(options);
    Bank bank = take(load_bank(audio, as_text(path), {.read_audio = read_audio != 0, .watch = watch != 0}));
    const std::scoped_lock lock(engine->banks_mutex);
    return engine->banks.emplace(to_c(BankId{0, ++engine->banks_loaded}), std::move(bank)).first->first;
  });
}

void sori_unload_bank(sori_engine* engine, sori_bank bank) {
  call(engine, __func__, [&](Engine& audio) {
    std::unique_lock lock(engine->banks_mutex);
    const auto loaded = engine->banks.extract(to_c(as<BankId>(bank)));
    lock.unlock();
    if (loaded) unload_bank(audio, loaded.mapped());
  });
}

sori_bool sori_write_pack(const char* bank, const char* out, const sori_pack_options* options, char** error) {
  static_assert(SORI_PACK_FLAC == to_c(PackEncoding::kFlac));
  return guard(nullptr, __func__, error, [&] {
    const sori_pack_options& from = or_zeros(options);
    PackOptions to{.encoding = as_enum("encoding", from.encoding, PackEncoding::kFlac)};
    to.buses = as_strings("buses", from.buses, from.bus_count);
    to.banks = as_strings("banks", from.banks, from.bank_count);
    take(write_pack(as_text(bank), as_text(out), to));
    return true;
  });
}

sori_bus sori_get_bus(sori_engine* engine, const char* name) {
  return call(engine, __func__, [&](Engine& audio) { return to_c(audio.bus(as_text(name))); });
}

sori_bus sori_find_bus(sori_engine* engine, const char* name) {
  return call(engine, __func__, [&](Engine& audio) { return to_c(audio.find_bus(as_text(name))); });
}

sori_bus sori_add_bus(sori_engine* engine, const char* name, sori_bus parent, char** error) {
  return call(engine, __func__, error,
              [&](Engine& audio) { return to_c(take(audio.add_bus(as_text(name), as<Bus>(parent)))); });
}

sori_tag sori_get_tag(sori_engine* engine, const char* name) {
  return call(engine, __func__, [&](Engine& audio) { return to_c(audio.tag(as_text(name))); });
}

void sori_add_to_tag(sori_engine* engine, sori_tag tag, sori_sound sound) {
  call(engine, __func__, [&](Engine& audio) { audio.add_to_tag(as<Tag>(tag), as<Sound>(sound)); });
}

void sori_remove_from_tag(sori_engine* engine, sori_tag tag, sori_sound sound) {
  call(engine, __func__, [&](Engine& audio) { audio.remove_from_tag(as<Tag>(tag), as<Sound>(sound)); });
}

void sori_clear_tag(sori_engine* engine, sori_tag tag) {
  call(engine, __func__, [&](Engine& audio) { audio.clear(as<Tag>(tag)); });
}

uint32_t sori_get_sounds(sori_engine* engine, sori_tag tag, sori_sound* out, uint32_t capacity) {
  return call(engine, __func__, [&](Engine& audio) { return put_list(audio.sounds(as<Tag>(tag)), out, capacity); });
}
