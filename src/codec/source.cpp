#include "codec/source.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "codec/guarded.hpp"

namespace sori::codec {
namespace {

constexpr std::size_t kProbeBytes = 4096;

}  // namespace

Source::Source(std::unique_ptr<Reader> reader)
    : reader_(std::move(reader)), file_size_(std::min(reader_->size(), std::uint64_t{1} << 62)), end_(file_size_) {}

std::int64_t Source::seek(std::int64_t offset, int whence) {
  const std::uint64_t base = whence == SEEK_CUR ? position_ : whence == SEEK_END ? size() : 0;
  const auto target = static_cast<std::int64_t>(base + static_cast<std::uint64_t>(offset));
  if (target < 0) return -1;
  position_ = target;
  return target;
}

std::size_t Source::read(void* out, std::size_t count) {
  if (error_ || position_ >= size()) return 0;
  count = std::min<std::uint64_t>(count, size() - position_);
  auto* to = static_cast<std::byte*>(out);
  std::uint64_t at = begin_ + position_;
  for (std::size_t left = count; left > 0;) {
    if (at < buffer_begin_ || at >= buffer_end_) {
      if (left >= buffer_.size() / 2) {
        if (!fetch(at, to, left)) return 0;
        break;
      }
      // A jump is usually a look at a header, where a full buffer would be wasted.
      const std::size_t wanted = at == buffer_end_ && at > 0 ? buffer_.size() : std::max(left, kProbeBytes);
      buffer_begin_ = at;
      buffer_end_ = std::min(file_size_, at + wanted);
      if (!fetch(at, buffer_.data(), buffer_end_ - at)) return 0;
    }
    const std::size_t part = std::min<std::uint64_t>(left, buffer_end_ - at);
    to = std::copy_n(buffer_.data() + (at - buffer_begin_), part, to);
    at += part;
    left -= part;
  }
  for (std::uint64_t at_patch = patch_at_; const char byte : patch_) {
    if (const std::uint64_t index = at_patch++ - position_; index < count) static_cast<char*>(out)[index] = byte;
  }
  position_ += count;
  return count;
}

std::string Source::bytes_at(std::uint64_t offset, std::uint64_t count) {
  if (offset >= size()) return {};
  std::string bytes(std::min(count, size() - offset), '\0');
  const std::uint64_t saved = std::exchange(position_, offset);
  bytes.resize(read(bytes.data(), bytes.size()));
  position_ = saved;
  return bytes;
}

std::uint64_t Source::find(std::string_view magic, std::uint64_t offset) {
  constexpr std::size_t kStep = 512;
  for (; offset < size() && !error_; offset += kStep) {
    const std::size_t found = bytes_at(offset, kStep + magic.size() - 1).find(magic);
    if (found != std::string::npos) return offset + found;
  }
  return size();
}

void Source::narrow(std::uint64_t begin, std::uint64_t end) {
  end = std::min(end, size());
  end_ = begin_ + end;
  begin_ += std::min(begin, end);
  position_ = 0;
}

void Source::patch(std::uint64_t offset, std::string bytes) {
  patch_at_ = offset;
  patch_ = std::move(bytes);
}

void Source::widen() {
  begin_ = position_ = 0;
  end_ = file_size_;
}

void Source::set_error(std::string cause) {
  if (!error_) error_ = std::move(cause);
}

bool Source::fetch(std::uint64_t offset, std::byte* out, std::size_t count) {
  const auto got = guarded({}, [&] { return reader_->read(offset, {out, count}); });
  if (!got) {
    set_error("cannot read at byte " + std::to_string(offset) + ": " + got.error().message);
  } else if (*got < count) {
    set_error("it became shorter while it was being read, ending at byte " + std::to_string(offset + *got));
  }
  return !error_;
}

}  // namespace sori::codec
