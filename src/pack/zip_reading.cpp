#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <vector>

#include "codec/bytes.hpp"
#include "pack/zip_source.hpp"

namespace sori {
namespace {

// Entries up to this size are read whole, so that their checksum is tested before any of them is used.
constexpr std::uint64_t kMostReadWhole = 256 << 10;
// A long read lets go of the archive this often, so that a load does not starve a stream.
constexpr std::size_t kZipPiece = 64 << 10;

Result<> check_entry_count(std::uint64_t count) {
  if (count <= kMaxPackEntries) return {};
  return fail(fmt::format("the pack has more than the limit of {} files", kMaxPackEntries));
}

// What the ZIP64 end record says, or 0 with none. libzip tells only once it has the whole directory in memory.
std::uint64_t stated_entry_count(Reader& file) {
  constexpr std::size_t kEndRecordsAndComment = 98 + 0xFFFF;
  constexpr std::size_t kCountOffset = 32;
  constexpr std::size_t kRecordBytes = 56;
  std::string tail(std::min<std::uint64_t>(file.size(), kEndRecordsAndComment), '\0');
  if (!file.read(file.size() - tail.size(), std::as_writable_bytes(std::span(tail)))) return 0;
  const std::size_t locator = tail.rfind("PK\6\7");
  if (locator == std::string::npos || locator < kRecordBytes) return 0;
  const std::string_view record = std::string_view(tail).substr(locator - kRecordBytes);
  return record.starts_with("PK\6\6") ? codec::Fields(record.substr(kCountOffset), codec::Endian::kLittle).u64() : 0;
}

class ZipArchive final : public Archive, public std::enable_shared_from_this<ZipArchive> {
 public:
  explicit ZipArchive(std::unique_ptr<Reader> file)
      : file_(std::move(file)), source_(file_->size(), [this] { return std::move(file_); }) {}
  ~ZipArchive() override { zip_discard(zip_); }

  Result<> read_directory() {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t* const source = source_.make();
    zip_ = zip_open_from_source(source, ZIP_RDONLY, &error);
    Result<> outcome;
    if (zip_ == nullptr) {
      zip_source_free(source);
      outcome = fail(damage(&error));
    } else {
      outcome = check_entry_count(zip_get_num_entries(zip_, 0));
    }
    zip_error_fini(&error);
    return outcome;
  }

  Result<std::unique_ptr<Reader>> open(const std::string& name) override;

  /// `file` is opened on first use. The checksum is tested once the whole entry has been read in order.
  Result<> read(const zip_stat_t& entry, zip_file_t*& file, std::uint64_t offset, std::span<std::byte> out) {
    const std::scoped_lock lock(mutex_);
    if (file == nullptr) file = zip_fopen_index(zip_, entry.index, 0);
    if (file == nullptr) return fail(damage(zip_get_error(zip_)));
    const auto place = static_cast<zip_int64_t>(offset);
    const bool seeks = entry.comp_method == ZIP_CM_STORE && zip_ftell(file) != place;
    if (seeks && zip_fseek(file, place, SEEK_SET) != 0) return fail(damage(zip_file_get_error(file)));
    const zip_int64_t count = zip_fread(file, out.data(), out.size());
    std::byte beyond{};
    const zip_int64_t more = offset + out.size() == entry.size ? zip_fread(file, &beyond, 1) : 0;
    if (count < 0 || more < 0) return fail(damage(zip_file_get_error(file)));
    if (count != std::ssize(out) || more > 0) return fail("the pack is damaged: this file is not of its stated size");
    return {};
  }

  void close(zip_file_t* file) {
    const std::scoped_lock lock(mutex_);
    if (file != nullptr) zip_fclose(file);
  }

 private:
  Error damage(zip_error_t* error) {
    if (auto own = source_.take_failure()) return *own;
    if (zip_error_code_zip(error) == ZIP_ER_NOZIP) return {"the pack is cut short or damaged: it has no directory"};
    if (zip_error_code_zip(error) == ZIP_ER_CRC) return {"the pack is damaged: this file's checksum is wrong"};
    return {fmt::format("the pack is damaged ({})", zip_error_strerror(error))};
  }

  std::unique_ptr<Reader> file_;
  ZipSource source_;
  // libzip allows one thread at a time in an archive.
  std::mutex mutex_;
  zip_t* zip_ = nullptr;
};

class ZipEntryReader final : public Reader {
 public:
  ZipEntryReader(std::shared_ptr<ZipArchive> archive, const zip_stat_t& entry)
      : archive_(std::move(archive)), entry_(entry) {}
  ~ZipEntryReader() override { archive_->close(file_); }

  std::uint64_t size() const override { return entry_.size; }

  Result<std::size_t> read(std::uint64_t offset, std::span<std::byte> out) override {
    if (offset >= size()) return 0;
    out = out.first(std::min<std::uint64_t>(out.size(), size() - offset));
    if (entry_.comp_method != ZIP_CM_STORE || size() <= kMostReadWhole) {
      // Memory follows what has come out, since the stated size may be false.
      while (state_ && held_.size() < size()) {
        const std::size_t done = held_.size();
        held_.resize(std::min<std::uint64_t>(done + kZipPiece, size()));
        state_ = archive_->read(entry_, file_, done, std::span(held_).subspan(done));
      }
      if (state_) std::copy_n(held_.data() + offset, out.size(), out.data());
    } else {
      for (std::size_t done = 0; state_ && done < out.size(); done += kZipPiece) {
        state_ =
            archive_->read(entry_, file_, offset + done, out.subspan(done, std::min(kZipPiece, out.size() - done)));
      }
    }
    return state_.map([&] { return out.size(); });
  }

 private:
  std::shared_ptr<ZipArchive> archive_;
  zip_stat_t entry_;
  zip_file_t* file_ = nullptr;
  std::vector<std::byte> held_;
  Result<> state_;
};

Result<std::unique_ptr<Reader>> ZipArchive::open(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  zip_stat_t entry;
  if (zip_stat(zip_, name.c_str(), 0, &entry) != 0) return fail("the pack has no such file");
  if (entry.encryption_method != ZIP_EM_NONE) return fail("it is encrypted; make the pack with no password");
  if (entry.comp_method != ZIP_CM_STORE && entry.comp_method != ZIP_CM_DEFLATE) {
    return fail("it is compressed by a method other than Deflate; make the pack with `sori pack`");
  }
  if (entry.comp_method != ZIP_CM_STORE && entry.size > kMaxDeflatedBytes) {
    return fail(fmt::format("it is deflated, and larger than the limit of {} MB for that; store it uncompressed",
                            kMaxDeflatedBytes >> 20));
  }
  return std::make_unique<ZipEntryReader>(shared_from_this(), entry);
}

}  // namespace

Result<std::shared_ptr<Archive>> open_archive(std::unique_ptr<Reader> file) {
  if (const auto stated = check_entry_count(stated_entry_count(*file)); !stated) return fail(stated.error());
  auto archive = std::make_shared<ZipArchive>(std::move(file));
  if (const auto read = archive->read_directory(); !read) return fail(read.error());
  return archive;
}

}  // namespace sori
