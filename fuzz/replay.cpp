// fuzz_replay KIND FILE...: gives each file to a reader, with no fuzzer. Only one named "bad-..." may be refused.
#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "readers.hpp"

int main(int argc, char** argv) {
  const sori::fuzz::FileKind& kind = sori::fuzz::find_kind(argc > 2 ? argv[1] : "");
  int status = 0;
  for (int i = 2; i < argc; ++i) {
    const std::filesystem::path path = argv[i];
    std::ostringstream input;
    input << std::ifstream(path, std::ios::binary).rdbuf();
    const sori::Result<> read = kind.read(input.str());
    fmt::print("{}: {}\n", argv[i], read ? "read" : read.error().message);
    if (!read && !path.filename().string().starts_with("bad-")) status = 1;
  }
  return status;
}
