#include "assets/buffer.hpp"

#include <fmt/core.h>

#include <new>

namespace sori {

CountedMemory::CountedMemory(std::pmr::memory_resource* resource)
    : resource_(resource != nullptr ? resource : std::pmr::get_default_resource()) {}

Result<Buffer> CountedMemory::allocate(std::size_t bytes) {
  try {
    Buffer buffer(static_cast<std::byte*>(resource_->allocate(bytes)), {this, bytes});
    bytes_.fetch_add(bytes, std::memory_order_relaxed);
    return buffer;
  } catch (const std::bad_alloc&) {
    return fail(fmt::format("out of memory: {} more bytes are needed", bytes));
  }
}

void BufferReturn::operator()(std::byte* data) const {
  memory->resource_->deallocate(data, bytes);
  memory->bytes_.fetch_sub(bytes, std::memory_order_relaxed);
}

}  // namespace sori
