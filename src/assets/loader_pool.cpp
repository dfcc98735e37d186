#include "assets/loader_pool.hpp"

#include <algorithm>
#include <utility>

namespace sori {

std::int64_t LoaderPool::add(std::function<void()> job) {
  // Even on one core, a second thread keeps one long load from holding up all the short ones.
  static const std::size_t most_threads = std::max(2U, std::thread::hardware_concurrency());
  const std::scoped_lock lock(mutex_);
  ++added_;
  if (closed_) return added_;
  jobs_.emplace(added_, std::move(job));
  if (threads_.size() < std::min(most_threads, running_ + jobs_.size())) threads_.emplace_back([this] { run(); });
  work_.notify_one();
  return added_;
}

void LoaderPool::hurry(std::int64_t job) {
  const std::scoped_lock lock(mutex_);
  if (auto waiting = jobs_.extract(job)) {
    waiting.key() -= kHurried;
    jobs_.insert(std::move(waiting));
  }
}

void LoaderPool::cancel(std::int64_t job) {
  const std::scoped_lock lock(mutex_);
  if (jobs_.erase(job) + jobs_.erase(job - kHurried) > 0) done_.notify_all();
}

void LoaderPool::wait() {
  std::unique_lock lock(mutex_);
  done_.wait(lock, [&] { return jobs_.empty() && running_ == 0; });
}

void LoaderPool::close() {
  std::unique_lock lock(mutex_);
  closed_ = true;
  const auto dropped = std::exchange(jobs_, {});
  auto threads = std::exchange(threads_, {});
  lock.unlock();
  work_.notify_all();
  for (std::thread& thread : threads) thread.join();
  done_.notify_all();
}

void LoaderPool::run() {
  std::unique_lock lock(mutex_);
  for (;;) {
    work_.wait(lock, [&] { return closed_ || !jobs_.empty(); });
    if (closed_) return;
    std::function<void()> job = std::move(jobs_.extract(jobs_.begin()).mapped());
    ++running_;
    lock.unlock();
    job();
    job = nullptr;
    lock.lock();
    if (--running_ == 0 && jobs_.empty()) done_.notify_all();
  }
}

}  // namespace sori
