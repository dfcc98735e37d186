#pragma once

#include <memory>

#include "assets/queue_feed.hpp"
#include "sori/generator.hpp"
#include "sori/result.hpp"

namespace sori {

/// A queue that fills itself from a game's generator whenever its voice wants more. It fails on a bad format.
Result<std::shared_ptr<QueueFeed>> make_generator_feed(std::shared_ptr<Generator> generator, int engine_rate);

}  // namespace sori
