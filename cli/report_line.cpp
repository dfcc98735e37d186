#include "report_line.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <nlohmann/json.hpp>

namespace sori::cli {

void print_report(const VoiceReport& report, bool with_fate) {
  const auto json = [](const auto& value) { return nlohmann::json(value).dump(); };
  const std::string fate = with_fate ? fmt::format(R"(, "fate": "{}")", to_string(report.fate)) : "";
  const std::string line =
      fmt::format(R"({{"at": {}, "name": {}, "state": "{}", "position": {}{}}})", json(report.at.count()),
                  json(report.name), to_string(report.state), json(report.position.count()), fate);
  std::puts(line.c_str());
}

}  // namespace sori::cli
