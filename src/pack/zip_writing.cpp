#include <fmt/core.h>

#include <ctime>
#include <deque>

#include "pack/zip_source.hpp"

namespace sori {
namespace {

// A ZIP holds local time, so this is the same date in every time zone.
std::time_t fixed_zip_time() {
  std::tm noon{};
  noon.tm_year = 100;
  noon.tm_mday = 1;
  noon.tm_hour = 12;
  noon.tm_isdst = -1;
  return std::mktime(&noon);
}

struct ZipWatch {
  const std::function<bool(double)>& go_on;
  bool stopped = false;
};

}  // namespace

Result<> write_archive(const std::string& path, std::span<const ArchiveEntry> entries, std::string_view comment,
                       const std::function<bool(double)>& go_on) {
  std::deque<ZipSource> sources;
  ZipWatch watch{go_on};
  int code = 0;
  std::unique_ptr<zip_t, void (*)(zip_t*)> zip(zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, &code), zip_discard);
  if (!zip) return fail("cannot write it: it is not a regular file in a folder that can be read");
  const auto failure = [&] {
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (const auto own = sources[i].take_failure()) return fail(entries[i].name + ": " + own->message);
    }
    return fail(watch.stopped ? "interrupted, so it was not written"
                              : fmt::format("cannot write it: {}", zip_strerror(zip.get())));
  };

  const std::time_t time = fixed_zip_time();
  for (const ArchiveEntry& entry : entries) {
    zip_source_t* const source = sources.emplace_back(entry.size, entry.open).make();
    const zip_int64_t index = zip_file_add(zip.get(), entry.name.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) {
      zip_source_free(source);
      return failure();
    }
    zip_set_file_compression(zip.get(), index, entry.deflate ? ZIP_CM_DEFLATE : ZIP_CM_STORE, 0);
    zip_file_set_mtime(zip.get(), index, time, 0);
    zip_file_set_external_attributes(zip.get(), index, 0, ZIP_OPSYS_UNIX, 0100644U << 16);
  }
  zip_set_archive_comment(zip.get(), comment.data(), static_cast<zip_uint16_t>(comment.size()));

  const auto tell = [](zip_t*, double done, void* state) {
    auto& seen = *static_cast<ZipWatch*>(state);
    seen.stopped = seen.stopped || !seen.go_on(done);
  };
  const auto cancels = [](zip_t*, void* state) { return static_cast<ZipWatch*>(state)->stopped ? 1 : 0; };
  zip_register_progress_callback_with_state(zip.get(), 0.002, tell, nullptr, &watch);
  zip_register_cancel_callback_with_state(zip.get(), cancels, nullptr, &watch);
  // libzip writes beside the path, and renames only when all is well.
  if (zip_close(zip.get()) != 0) return failure();
  static_cast<void>(zip.release());  // NOLINT(bugprone-unused-return-value): closing has freed it.
  return {};
}

}  // namespace sori
