#include "interrupt.hpp"

#include <atomic>
#include <csignal>

namespace sori::cli {
namespace {

std::atomic<bool> was_interrupted = false;

void on_interrupt(int signal) {
  was_interrupted = true;
  std::signal(signal, SIG_DFL);
}

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
}

bool interrupted() { return was_interrupted; }

}  // namespace sori::cli
