#include "stage/frame/key_timer.hpp"

#include <SDL_syswm.h>
#include <SDL_timer.h>

#include <algorithm>
#include <utility>

#include "sori/host_clock.hpp"

namespace sori::stage {
namespace {

// The window system's clock may be on another machine, and run this much slower than ours.
constexpr double kMostClockDrift = 1e-4;
constexpr Seconds kLongestWait{1};

}  // namespace

// No event is fetched before it happens, so the one that was fetched soonest shows best how the two clocks stand.
HostTime KeyTimer::convert(std::uint32_t milliseconds, HostTime fetched) {
  HostTime time = fetched;
  if (latest_) {
    const Seconds passed = std::chrono::milliseconds(static_cast<std::int32_t>(milliseconds - latest_->milliseconds));
    time = std::min(after(latest_->time, passed * (1 + kMostClockDrift)), fetched);
    if (fetched - time > kLongestWait) time = fetched;
  }
  latest_ = {milliseconds, time};
  return time;
}

HostTime KeyTimer::time_of(const SDL_Event& event) {
  const HostTime fetched =
      std::chrono::steady_clock::now() - std::chrono::milliseconds(SDL_GetTicks() - event.common.timestamp);
#ifdef SDL_VIDEO_DRIVER_X11
  if (event.type == SDL_SYSWMEVENT && event.syswm.msg->subsystem == SDL_SYSWM_X11) {
    const XEvent& native = event.syswm.msg->msg.x11.event;
    coming_key_.reset();
    if (native.type == MotionNotify) convert(static_cast<std::uint32_t>(native.xmotion.time), fetched);
    if ((native.type == KeyPress || native.type == KeyRelease) && native.xkey.time != CurrentTime) {
      coming_key_ = convert(static_cast<std::uint32_t>(native.xkey.time), fetched);
    }
  }
#endif
  const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
  return is_key ? std::exchange(coming_key_, {}).value_or(fetched) : fetched;
}

}  // namespace sori::stage
