#include <cstdlib>
#include <new>

#include "capi/c_rig.hpp"

// A sanitizer has its own operator new, and these have been tried only with libstdc++.
#if defined(__GLIBCXX__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

// How many more allocations work on this thread. Negative is all of them.
static thread_local int allocations_left = -1;

void* operator new(std::size_t size) {
  void* const memory = allocations_left == 0 ? nullptr : std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  if (allocations_left > 0) --allocations_left;
  return memory;
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace sori::test {
namespace {

class CApiOutOfMemory : public CApi {
 protected:
  // Runs `work` on a new engine with memory running out at each of its allocations in turn, and then listens.
  void starve(const std::function<void()>& work) {
    int runs = 0;
    for (bool ran_out = true; ran_out; ++runs) {
      restart([](auto& config) {
        config.max_heard = 8;
        config.max_voices = 16;
        config.max_queued = 4096;
        config.max_scheduled = 16;
      });
      log.reserve(1000);
      sound = steady(0.25F, "hum", 0.01);
      allocations_left = runs;
      work();
      ran_out = std::exchange(allocations_left, -1) == 0;
      message();
      sori_stop(audio, sori_get_bus(audio, "master"), 0, SORI_NOW);
      run(0.02);
      play(sound, [&](auto& options) { options.bus = sori_get_bus(audio, "ui"); });
      ASSERT_THAT(run(0.03).back(), About(0.25)) << "after " << runs << " allocations";
      log.clear();
    }
    EXPECT_GT(runs, 1);
  }

  sori_sound sound = 0;
};

TEST_F(CApiOutOfMemory, IsAnErrorThatNeedsNoMemory) {
  allocations_left = 0;
  const sori_sound loaded = sori_load(audio, "a path too long for a short string.wav", nullptr, &error);
  allocations_left = -1;
  EXPECT_EQ(loaded, 0U);
  EXPECT_EQ(message(), "out of memory");
}

TEST_F(CApiOutOfMemory, WhileMakingAnEngine) {
  starve([&] {
    sori_config config = sori_config_defaults();
    config.output = SORI_OUTPUT_MANUAL;
    config.max_heard = 8;
    config.max_voices = 16;
    sori_destroy(sori_create(&config, &error));
  });
}

TEST_F(CApiOutOfMemory, WhileLoading) {
  const TempDir folder;
  const std::string path = folder.write("coin.wav", wav_file());
  starve([&] { sori_unload(audio, sori_load(audio, path.c_str(), nullptr, &error)); });
}

TEST_F(CApiOutOfMemory, WhileLoadingABank) {
  const TempDir folder;
  folder.write("coin.wav", wav_file());
  const std::string path = folder.write("sounds.json", kCoinBank);
  starve([&] { sori_unload_bank(audio, sori_load_bank(audio, path.c_str(), nullptr, &error)); });
}

TEST_F(CApiOutOfMemory, WhilePlaying) {
  starve([&] { sori_set_position(audio, play(sound, [](auto& options) { options.position = {1, 0, 0}; }), 2, 0, 0); });
}

TEST_F(CApiOutOfMemory, InABatch) {
  starve([&] {
    sori_batch* const batch = sori_begin_batch(audio, SORI_NOW);
    const sori_voice voice = play(sound, [](auto& options) { options.velocity = {1, 0, 0}; });
    // More than the command queue starts with room for.
    for (int i = 0; i < 3000; ++i) sori_set_pan(audio, voice, 1, 0, SORI_NOW);
    sori_end_batch(batch);
  });
}

TEST_F(CApiOutOfMemory, WhileAddingAnEffectAndAMeter) {
  starve([&] {
    const sori_bus bus = sori_add_bus(audio, "cave", 0, nullptr);
    sori_add_effect(audio, bus, "delay", nullptr, &error);
    sori_meter_destroy(sori_meter_create(audio, bus));
  });
}

TEST_F(CApiOutOfMemory, WhileChangingMusic) {
  starve([&] { sori_play_music(audio, "hum", nullptr, &error); });
}

}  // namespace
}  // namespace sori::test

#endif
