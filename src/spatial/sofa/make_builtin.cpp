// Prints the table of the built-in filters, given the MIT KEMAR set. That set is symmetric, so one ear is enough.
#include <fmt/core.h>

#include <cmath>

#include "spatial/sofa/design.hpp"

int main(int argc, char** argv) {
  if (argc != 2) {
    fmt::print(stderr, "Usage: make_builtin_hrtf default.sofa > hrtf_builtin.inc\n");
    return 2;
  }
  const auto taps = sori::native_file_system()
                        ->open(argv[1])
                        .and_then([](const auto& file) { return sori::read_hrir_set(*file); })
                        .and_then(sori::design_hrtf);
  if (!taps) {
    fmt::print(stderr, "{}: {}\n", argv[1], taps.error().message);
    return 1;
  }

  constexpr int kStepsPerUnit = 32'768;
  constexpr std::size_t kTapsPerLine = 16;
  const auto& left = taps->ears[0];
  fmt::print(
      "// Written by make_builtin_hrtf. Derived from the KEMAR measurements of Bill Gardner and Keith\n"
      "// Martin, copyright 1994 MIT Media Laboratory, which are free for any use provided that the authors are "
      "cited.\n"
      "constexpr double kBuiltinRate = {};\n"
      "constexpr float kBuiltinStep = 1.0F / {};\n"
      "constexpr std::int16_t kBuiltinLeftEar[{}][{}] = {{\n",
      taps->rate, kStepsPerUnit, left.size(), left[0].size());
  for (const std::vector<float>& channel : left) {
    fmt::print("    {{");
    for (std::size_t i = 0; i < channel.size(); ++i) {
      const char* gap = i % kTapsPerLine == 0 ? ",\n     " : ", ";
      fmt::print("{}{}", i == 0 ? "" : gap, std::lround(channel[i] * kStepsPerUnit));
    }
    fmt::print("}},\n");
  }
  fmt::print("}};\n");
}
