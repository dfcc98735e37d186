#pragma once

#include "engine/checks.hpp"
#include "engine/core.hpp"

// How a public call checks its arguments, and tells of what it refuses.
namespace sori {

/// Logs the complaint if there is one, naming the call. Not under the lock.
bool passes(const EngineCore& core, const char* call, const Check& values);

/// The same for a verb, whose fade it also checks and puts in the order.
bool admit(const EngineCore& core, const char* call, Order& order, Seconds fade, Check values);

/// Logs the result if it is an error, naming the call. Not under the lock.
Result<> logged(const EngineCore& core, const char* call, Result<> result);

/// A fade as an Order holds it.
std::int32_t ramp_length(const EngineCore& core, Seconds fade);

}  // namespace sori
