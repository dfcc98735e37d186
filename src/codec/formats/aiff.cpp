#include "codec/formats.hpp"
