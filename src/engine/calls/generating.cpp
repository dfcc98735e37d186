// Engine: playing a game's own generator.

#include "assets/generator_feed.hpp"
#include "engine/core.hpp"

namespace sori {

Voice Engine::play(std::shared_ptr<Generator> generator, const PlayOptions& options) {
  auto feed = make_generator_feed(std::move(generator), rate());
  if (feed) return play(PcmQueue(std::move(*feed)), options);
  core_->logger.error("play: " + feed.error().message);
  return {};
}

}  // namespace sori
