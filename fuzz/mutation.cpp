#include "mutation.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <vector>

namespace sori::fuzz {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array kEdges{"0",     "-1",   "1",      "2",          "0.5",          "0.01", "0.1",  "0.001",
                            "1e-5",  "1e-9", "1e-300", "64",         "0.0009765625", "100",  "1000", "1024",
                            "3600",  "1e4",  "43200",  "1e6",        "1e7",          "1e9",  "1e12", "-1e12",
                            "1e300", "360",  "-3600",  "2147483647", "4294967295"};

template <class List>
auto& any_of(List& list, std::minstd_rand& random) {
  return list[random() % list.size()];
}

struct Member {
  Json* parent;
  std::string key;
  Json* value;
};

void list_members(Json& parent, std::vector<Member>& members) {
  if (!parent.is_structured()) return;
  for (const auto& member : parent.items()) {
    members.push_back({&parent, member.key(), &member.value()});
    list_members(member.value(), members);
  }
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size())) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
  }
  return lines;
}

}  // namespace

std::string mutate_json(std::string_view text, std::string_view donor, std::minstd_rand& random) {
  Json own = Json::parse(text, nullptr, false, true);
  Json other = Json::parse(donor, nullptr, false, true);
  std::vector<Member> members;
  std::vector<Member> gifts;
  list_members(own, members);
  list_members(other, gifts);
  if (members.empty() || gifts.empty()) return {};
  const Member& member = any_of(members, random);
  // A gift that stands beside the same key as the member, or has that key, most often makes sense in its place.
  const auto gift_that = [&](auto fits) -> const Member& {
    std::ranges::shuffle(gifts, random);
    const auto found = std::ranges::find_if(gifts, fits);
    return found != gifts.end() && random() % 8 != 0 ? *found : gifts.front();
  };
  const bool in_list = member.parent->is_array();
  const auto way = random() % 8;
  if (way == 0) {
    in_list ? member.parent->erase(std::stoul(member.key)) : static_cast<void>(member.parent->erase(member.key));
  } else if (way < 3 && in_list) {
    member.parent->push_back(*gift_that([&](const Member& gift) {
                                return gift.parent->is_array() && gift.value->type() == member.value->type();
                              }).value);
  } else if (way < 3) {
    const Member& gift = gift_that([&](const Member& one) { return one.parent->contains(member.key); });
    (*member.parent)[gift.key] = *gift.value;
  } else if (member.value->is_number() && way < 7) {
    *member.value = Json::parse(any_of(kEdges, random));
  } else {
    *member.value = *gift_that([&](const Member& gift) { return gift.key == member.key; }).value;
  }
  return own.dump();
}

std::string mutate_lines(std::string_view text, std::string_view donor, std::minstd_rand& random) {
  std::string changed(text);
  const std::vector<std::string_view> lines = lines_of(text);
  const std::vector<std::string_view> gifts = lines_of(donor);
  if (lines.empty() || gifts.empty()) return {};
  const std::string_view line = any_of(lines, random);
  const std::size_t start = line.data() - text.data();
  const auto way = random() % 4;
  if (way == 0) return changed.erase(start, line.size());
  const std::size_t number = text.find_first_of("0123456789", start + random() % line.size());
  if (way == 1 || number == std::string_view::npos) return changed.insert(start, any_of(gifts, random));
  return changed.replace(number, text.find_first_not_of("0123456789.", number) - number, any_of(kEdges, random));
}

}  // namespace sori::fuzz
