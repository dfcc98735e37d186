#include "interrupt.hpp"

#include <atomic>
#include <csignal>
#include <ctime>

namespace sori::cli {
namespace {

// When the first signal came, or 0.
std::atomic<std::time_t> first_interrupt = 0;

// One request often arrives twice, sent to the process and to its group, so only a later one means "now".
void on_interrupt(int signal) {
  const std::time_t now = std::time(nullptr);
  std::time_t first = 0;
  if (first_interrupt.compare_exchange_strong(first, now) || now - first < 2) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void catch_interrupts() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
}

bool interrupted() { return first_interrupt != 0; }

}  // namespace sori::cli
