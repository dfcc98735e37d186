#pragma once

// The whole public API.

#include "sori/decoder.hpp"
#include "sori/encoder.hpp"
#include "sori/engine.hpp"
