#include "device/supervisor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace sori {
namespace {

/// How often the devices are listed. Looking for a sound system costs more, so it is slower unless one was just lost.
constexpr Seconds kLookPeriod{0.2};
constexpr Seconds kIdleLookPeriod{0.7};
constexpr Seconds kIdleAfter{10};

/// The longest waits for an output to start, and to play what it has been given.
constexpr Seconds kLongestStart{0.5};
constexpr Seconds kLongestDrain{1};
/// Reports of when a frame is heard can be this much early.
constexpr Seconds kDrainMargin{0.01};
constexpr Seconds kWaitStep{0.001};
/// A stream that has not asked for frames for this long is dead.
constexpr Seconds kDeadAfter{3};
/// A stream that dies sooner than this counts against its output.
constexpr Seconds kProvenAfter{1};

}  // namespace

Supervisor::Supervisor(Playout& playout, DeviceBoard& board, Backend* backend, int channels, const Logger& log)
    : playout_(playout),
      clock_(playout.clock()),
      board_(board),
      backend_(backend),
      log_(log),
      silent_(playout),
      choice_(playout.rate(), channels),
      eager_until_(clock_.now()) {}

void Supervisor::start() {
  if (!backend_) return silent_.take_over();
  // Asked for before the worker exists, so that its first step is the answer.
  const std::uint64_t asked = ++steps_asked_;
  {
    const std::scoped_lock lock(worker_mutex_);
    worker_ = clock_.repeat([this] { return step(); });
  }
  wait_until(kLongestStart, [&] { return steps_answered_ >= asked; });
  board_.start_notifying();
}

void Supervisor::stop() {
  playout_.suspended = true;
  if (!worker_) return;
  wait_for_step(2 * kLongestDrain);
  std::unique_ptr<Repeater> worker;
  {
    const std::scoped_lock lock(worker_mutex_);
    worker.swap(worker_);
  }
  worker = nullptr;
  drop_stream();
}

void Supervisor::suspend() {
  playout_.suspended = true;
  silent_.wake();
  if (backend_) wait_for_step(kLongestDrain);
}

void Supervisor::resume() {
  if (!playout_.suspended) return;
  if (backend_) playout_.wait_for_device();
  playout_.suspended = false;
  silent_.wake();
  wake();
}

void Supervisor::wake() {
  const std::scoped_lock lock(worker_mutex_);
  if (worker_) worker_->wake();
}

void Supervisor::wait_for_step(Seconds limit) {
  const std::uint64_t asked = ++steps_asked_;
  wake();
  wait_until(limit, [&] { return steps_answered_ >= asked; });
}

// The audio thread cannot signal without a lock, so these short and rare waits poll.
void Supervisor::wait_until(Seconds limit, const std::function<bool()>& done) {
  const HostTime deadline = after(clock_.now(), limit);
  while (!done() && clock_.now() < deadline) clock_.sleep(kWaitStep);
}

HostTime Supervisor::step() {
  const std::uint64_t asked = steps_asked_;
  if (stream_) check_stream();
  if (playout_.suspended) close();

  choice_.update(board_.wishes(), backend_->devices());
  board_.post_list(choice_.devices());
  if (!playout_.suspended) place_stream();
  const DeviceInfo* active = find_device(choice_.devices(), playing_on_);
  board_.post_active(active ? std::optional(*active) : std::nullopt);
  if (feed_ && clock_.now() - opened_at_ < kLongestStart) {
    wait_until(kLongestStart, [&] { return feed_->has_started() || feed_->has_failed() || playout_.suspended; });
  }
  steps_answered_ = asked;

  const HostTime now = clock_.now();
  if (!choice_.devices().empty()) eager_until_ = after(now, kIdleAfter);
  return after(now, now < eager_until_ ? kLookPeriod : kIdleLookPeriod);
}

void Supervisor::check_stream() {
  const HostTime now = clock_.now();
  const bool proven = feed_->last_call() - opened_at_ > kProvenAfter;
  if (proven) choice_.note_success(request_.device);
  if (feed_->has_failed() || now - feed_->last_call() > kDeadAfter) {
    if (!proven) choice_.note_setback(request_.device, now);
    silent_.take_over();
    log_.info(fmt::format("output \"{}\" has stopped", playing_on_));
    drop_stream();
  } else if (choice_.note_underruns(playout_.underruns, now)) {
    log_.info(fmt::format("output \"{}\" keeps running out of audio, so it gets a longer buffer", playing_on_));
  }
}

void Supervisor::place_stream() {
  for (const DeviceInfo* device : choice_.candidates(stream_ ? request_.device : "", clock_.now())) {
    if (stream_ && stream_serves(*device)) return;
    close();
    if (open(*device)) return;
  }
  close();
  silent_.take_over();
}

bool Supervisor::stream_serves(const DeviceInfo& device) {
  const std::string current = stream_->current_device();
  if (std::ranges::count(choice_.devices(), current, &DeviceInfo::id) > 0) playing_on_ = current;
  if (playing_on_ == device.id) request_.device = device.id;
  // The player may move the stream in the system's mixer. That stands, unless the game has chosen an output.
  const bool strayed = playing_on_ != device.id && choice_.is_chosen(device);
  return request_ == choice_.request_for(device) && !strayed && find_device(choice_.devices(), playing_on_);
}

bool Supervisor::open(const DeviceInfo& device) {
  request_ = choice_.request_for(device);
  feed_ = std::make_unique<DeviceFeed>(playout_, request_, [this] { wake(); });
  Result<std::unique_ptr<DeviceStream>> stream = backend_->open(request_, *feed_);
  opened_at_ = clock_.now();
  if (!stream || !*stream) {
    feed_ = nullptr;
    if (choice_.note_setback(device.id, opened_at_) == 1) {
      log_.warn(fmt::format("cannot play on \"{}\": {}", device.name,
                            stream ? "the back end gave no stream" : stream.error().message));
    }
    return false;
  }
  stream_ = std::move(*stream);
  playing_on_ = device.id;
  playout_.channels = request_.channels;
  log_.info(fmt::format("playing on \"{}\" at {} Hz with {} channels", device.name, request_.rate, request_.channels));
  return true;
}

void Supervisor::close() {
  if (!stream_) return;
  feed_->finish();
  if (feed_->has_started()) {
    // An output that has gone may never ask for the rest of its fade.
    wait_until(request_.latency + kLookPeriod, [&] { return feed_->has_finished() || feed_->has_failed(); });
    if (!playout_.suspended) silent_.take_over();
    wait_until(kLongestDrain,
               [&] { return clock_.now() > after(feed_->heard_until(), kDrainMargin) || feed_->has_failed(); });
  }
  drop_stream();
}

void Supervisor::drop_stream() {
  stream_ = nullptr;
  feed_ = nullptr;
  playing_on_.clear();
}

}  // namespace sori
