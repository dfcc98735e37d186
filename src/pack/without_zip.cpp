#include "pack/archive.hpp"

namespace sori {
namespace {

constexpr const char* kZipLeftOut = "this build has no packs; configure it with -DSORI_WITH_ZIP=ON";

}  // namespace

Result<std::shared_ptr<Archive>> open_archive(std::unique_ptr<Reader>) { return fail(kZipLeftOut); }

Result<> write_archive(const std::string&, std::span<const ArchiveEntry>, std::string_view,
                       const std::function<bool(double)>&) {
  return fail(kZipLeftOut);
}

}  // namespace sori
