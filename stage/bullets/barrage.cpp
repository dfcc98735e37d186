#include "stage/bullets/barrage.hpp"

#include <fmt/core.h>

#include "stage/bullets/program.hpp"
#include "stage/units/paths.hpp"
#include "stage/units/text_file.hpp"

namespace sori::stage {
namespace {

std::filesystem::path looks_beside(const std::string& path) { return native_path(path).replace_extension(".looks"); }

}  // namespace

Result<std::shared_ptr<const Barrage>> parse_barrage(std::string_view xml, std::string_view looks,
                                                     const std::string& path) {
  if (xml.size() > kMaxTextBytes) {
    return fail(fmt::format("{}: the file is over the limit of {} bytes", path, kMaxTextBytes));
  }
  const Result<XmlElement> root = parse_xml(xml, path);
  if (!root) return fail(root.error());
  const Result<Labels> labels = check_bulletml(*root, path);
  if (!labels) return fail(labels.error());

  const auto program = std::make_shared<Program>(*root, *labels);
  auto kinds = parse_looks(looks, path_text(looks_beside(path)), program->bullet_labels());
  if (!kinds) return fail(kinds.error());
  return std::make_shared<const Barrage>(Barrage{path, std::move(*kinds), program});
}

Result<std::shared_ptr<const Barrage>> read_barrage(const std::string& path) {
  const Result<std::string> xml = read_text(path);
  if (!xml) return fail(xml.error());
  const Result<std::string> side_file = find_file(path_text(looks_beside(path).filename()), path);
  const Result<std::string> looks = side_file ? read_text(*side_file) : std::string();
  if (!looks) return fail(looks.error());
  return parse_barrage(*xml, *looks, path);
}

}  // namespace sori::stage
