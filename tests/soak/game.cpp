#include "game.hpp"

#include <fmt/core.h>

#include <cstring>
#include <thread>

#include "faults.hpp"
#include "flaky_backend.hpp"

namespace sori::soak {

void* CountedMemory::do_allocate(std::size_t size, std::size_t alignment) {
  bytes_.fetch_add(size, std::memory_order_relaxed);
  void* const block = std::pmr::new_delete_resource()->allocate(size, alignment);
  // As floats these bytes are NaN, so audio that is played before it has been written shows.
  std::memset(block, 0xFF, size);
  newest_.store(block, std::memory_order_relaxed);
  return block;
}

void CountedMemory::do_deallocate(void* block, std::size_t size, std::size_t alignment) {
  bytes_.fetch_sub(size, std::memory_order_relaxed);
  std::pmr::new_delete_resource()->deallocate(block, size, alignment);
}

Game::Game(const GameFiles& its_files, Config config) : files(its_files) {
  if (config.output == Output::kDevice) config.backend = backend = std::make_shared<FlakyBackend>(ear);
  config.memory = &memory;
  config.log = [this](LogLevel, std::string_view message) { log(message); };
  engine = std::make_unique<Engine>(std::move(config));
  master = engine->bus("master");
  music = engine->bus("music");
  buses = {engine->bus("sfx"), engine->bus("ui")};
  for (const auto& [name, parent] :
       {std::pair{"cave", "master"}, {"voices", "sfx"}, {"near", "voices"}, {"score", "music"}}) {
    buses.push_back(engine->add_bus(name, engine->bus(parent)).value());
  }
  const std::scoped_lock lock(log_mutex_);
  log_calls_ = engine.get();
}

Game::~Game() {
  {
    const std::scoped_lock lock(log_mutex_);
    log_calls_ = nullptr;
  }
  engine.reset();
  if (memory.bytes() > 0) report_fault("leak", fmt::format("{} bytes of audio outlive the engine", memory.bytes()));
  if (lent.use_count() > 1) report_fault("leak", "a generator or an effect outlives the engine");
}

// A log callback may call the engine, so this one does.
void Game::log(std::string_view message) {
  if (message.empty()) report_fault("message", "an empty one was logged");
  // The engine silences what is not finite and bypasses an effect that makes it, so only the log tells of either.
  const bool is_own_effect = message.starts_with(fmt::format("effect \"{}\"", kOwnEffect));
  if (message.find("was not finite") != std::string_view::npos && !is_own_effect) report_fault("sample", message);
  const std::scoped_lock lock(log_mutex_);
  if (log_calls_ != nullptr) log_calls_->is_muted(master);
}

void Game::pass(Seconds time) {
  if (backend) return std::this_thread::sleep_for(time);
  rendered_.resize(engine->to_frames(time) * engine->channels());
  engine->render(rendered_);
  ear.hear(rendered_);
}

}  // namespace sori::soak
