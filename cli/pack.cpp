#include "pack.hpp"

#include <fmt/core.h>

#include "interrupt.hpp"
#include "progress.hpp"

namespace sori::cli {
namespace {

Result<PackSummary> pack_with_progress(PackRequest& request) {
  Progress progress("Packing");
  request.options.go_on = [&](double done) {
    progress.update(done);
    return !interrupted();
  };
  return write_pack(request.bank, request.out, request.options);
}

}  // namespace

Result<> pack(PackRequest request) {
  catch_interrupts();
  const auto summary = pack_with_progress(request);
  if (!summary) return fail(summary.error());
  const bool encodes = request.options.encoding != PackEncoding::kKeep;
  fmt::print("{}: {} audio file{}{}\n", request.out, summary->audio_files, summary->audio_files == 1 ? "" : "s",
             encodes ? fmt::format(", {} encoded", summary->encoded) : "");
  return {};
}

}  // namespace sori::cli
