#include "meters/tap_probe.hpp"

namespace sori {

void MixTap::stop() {
  if (probe_) probe_->close();
}

}  // namespace sori
