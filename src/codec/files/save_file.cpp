#include "sori/save_file.hpp"

#include "base/text.hpp"
#include "codec/files/output_file.hpp"

namespace sori {

Result<> save_file(std::string_view path, std::string_view bytes) {
  codec::OutputFile file;
  const Result<> saved = file.open(path).and_then([&] {
    file.write(bytes);
    return file.commit();
  });
  if (!saved) return fail_in(path, saved.error().message);
  return {};
}

}  // namespace sori
