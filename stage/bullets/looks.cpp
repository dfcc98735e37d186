#include "stage/bullets/looks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "stage/units/line_reader.hpp"
#include "stage/units/paths.hpp"

namespace sori::stage {
namespace {

constexpr std::array<std::string_view, 7> kLookKeys{"bullet",     "image",  "rotation", "opacity",
                                                    "durability", "radius", "sound"};
constexpr std::array<std::string_view, 3> kRotationNames{"none", "heading", "spin"};

std::size_t read_label(LineReader& in, std::span<const std::string> labels) {
  const std::string typed = in.rest("the label");
  const auto alike = [&](const std::string& label) { return same_but_for_case(label, typed); };
  auto found = std::ranges::find(labels, typed);
  if (found == labels.end() && std::ranges::count_if(labels, alike) == 1) found = std::ranges::find_if(labels, alike);
  if (found != labels.end()) return found - labels.begin();
  in.refuse(fmt::format("the BulletML file has no <bullet> with the label \"{}\"", typed));
  return 0;
}

void read_look(LineReader& in, std::string_view key, const std::string& path, BulletKind& kind) {
  const std::string here = fmt::format("{}:{}", path, in.line());
  if (key == "image") {
    kind.image = in.file("the image");
    kind.image_named_at = here;
  } else if (key == "rotation") {
    kind.rotation = static_cast<Rotation>(in.choice("the rotation", kRotationNames));
    kind.spin = kind.rotation == Rotation::kSpin ? in.number("the degrees a second", -3600, 3600) : 0;
  } else if (key == "opacity") {
    kind.opacity = in.number("the opacity", 0, 1);
  } else if (key == "durability") {
    kind.durability = in.whole_number("the durability", 0, 1'000'000);
  } else if (key == "radius") {
    kind.radius = in.number("the radius", 0, 128);
  } else {
    kind.sound = in.rest("the sound");
    kind.sound_named_at = here;
  }
}

}  // namespace

Result<std::vector<BulletKind>> parse_looks(std::string_view text, const std::string& path,
                                            std::span<const std::string> labels) {
  LineReader in(text, path);
  std::vector<BulletKind> kinds(labels.size());
  std::size_t current = 0;
  while (in.next_line()) {
    const std::string_view key = kLookKeys[in.choice("the key", kLookKeys)];
    if (key == "bullet") {
      const bool is_first = current == 0;
      current = read_label(in, labels);
      in.only_once("bullet " + labels[current]);
      if (is_first) std::ranges::fill(kinds, BulletKind(kinds[0]));
    } else {
      in.only_once(current == 0 ? std::string(key) : fmt::format("{} of {}", key, labels[current]));
      read_look(in, key, path, kinds[current]);
    }
  }
  if (current == 0) std::ranges::fill(kinds, BulletKind(kinds[0]));
  for (std::size_t i = 0; i < labels.size(); ++i) kinds[i].label = labels[i];
  return in.finish(std::move(kinds));
}

}  // namespace sori::stage
