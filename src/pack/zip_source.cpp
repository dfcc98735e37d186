#include "pack/zip_source.hpp"

namespace sori {

ZipSource::ZipSource(std::uint64_t size, Opener open) : size_(size), open_(std::move(open)) { zip_error_init(&error_); }

zip_source_t* ZipSource::make() {
  const auto call = [](void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
    return static_cast<ZipSource*>(self)->obey(data, size, command);
  };
  return zip_source_function_create(call, this, &error_);
}

zip_int64_t ZipSource::refuse(Error cause) {
  failure_ = std::move(cause);
  zip_error_set(&error_, ZIP_ER_READ, 0);
  return -1;
}

zip_int64_t ZipSource::obey(void* data, zip_uint64_t size, zip_source_cmd_t command) {
  switch (command) {
    case ZIP_SOURCE_SUPPORTS:
      return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_OPEN: {
      auto opened = open_();
      if (!opened) return refuse(opened.error());
      reader_ = std::move(*opened);
      position_ = 0;
      return 0;
    }
    case ZIP_SOURCE_READ: {
      const auto count = reader_->read(position_, {static_cast<std::byte*>(data), size});
      if (!count) return refuse(count.error());
      position_ += *count;
      return static_cast<zip_int64_t>(*count);
    }
    case ZIP_SOURCE_SEEK: {
      const zip_int64_t offset = zip_source_seek_compute_offset(position_, size_, data, size, &error_);
      if (offset < 0) return -1;
      position_ = offset;
      return 0;
    }
    case ZIP_SOURCE_TELL:
      return static_cast<zip_int64_t>(position_);
    case ZIP_SOURCE_STAT: {
      auto* const stat = static_cast<zip_stat_t*>(data);
      zip_stat_init(stat);
      stat->size = size_;
      stat->valid = ZIP_STAT_SIZE;
      return sizeof(zip_stat_t);
    }
    case ZIP_SOURCE_ERROR:
      return zip_error_to_data(&error_, data, size);
    case ZIP_SOURCE_CLOSE:
    case ZIP_SOURCE_FREE:
      reader_.reset();
      return 0;
    default:
      zip_error_set(&error_, ZIP_ER_OPNOTSUPP, 0);
      return -1;
  }
}

}  // namespace sori
