#pragma once

// The whole public API.

#include "sori/backend.hpp"
#include "sori/bank.hpp"
#include "sori/calibration.hpp"
#include "sori/decoder.hpp"
#include "sori/devices.hpp"
#include "sori/encoder.hpp"
#include "sori/engine.hpp"
#include "sori/song_clock.hpp"
#include "sori/tempo_map.hpp"
#include "sori/timeline.hpp"
