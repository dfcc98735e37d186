// Engine: getting the mix out.

#include <algorithm>

#include "engine/core.hpp"
#include "engine/outlet.hpp"

namespace sori {

int Engine::channels() const { return core_->outlet->channels(); }

void Engine::render(std::span<float> out) {
  const Output output = core_->config.output;
  const int count = channels();
  const std::size_t whole = output == Output::kManual || output == Output::kOffline ? out.size() / count * count : 0;
  std::ranges::fill(out.subspan(whole), 0.0F);
  if (whole == 0) return;
  if (output == Output::kOffline) {
    core_->store.wait_for_loads();
    const EngineCore::Lock lock(*core_);
    core_->collect();
  }
  core_->pull(out.first(whole), count);
}

}  // namespace sori
