#include <fmt/core.h>
#include <libopenmpt/libopenmpt.h>

#include <algorithm>
#include <cmath>

#include "codec/block_decoder.hpp"
#include "codec/bytes.hpp"
#include "codec/formats.hpp"
#include "codec/limits.hpp"

namespace sori::codec {
namespace {

/// What libopenmpt would allocate for an IT or XM file, where a few bytes can declare a huge empty pattern, and any
/// number of samples can share the same bytes.
std::uint64_t unpacked_bytes(std::string_view file) {
  constexpr std::uint64_t kCellBytes = 6;
  const auto number = [&](std::uint64_t offset, std::size_t bytes) {
    return Fields(file.substr(std::min<std::uint64_t>(offset, file.size())), Endian::kLittle).number(bytes);
  };
  std::uint64_t total = 0;
  if (file.starts_with("IMPM") || file.starts_with("tpm.")) {
    std::uint64_t pointer = 192 + number(32, 2) + 4 * number(34, 2);
    for (std::uint64_t samples = number(36, 2); samples > 0; --samples, pointer += 4) {
      const std::uint64_t at = number(pointer, 4);
      if ((number(at + 18, 1) & 1) != 0) total += 4 * std::min<std::uint64_t>(number(at + 48, 4), 8 * file.size());
    }
    for (std::uint64_t patterns = number(38, 2); patterns > 0; --patterns, pointer += 4) {
      const std::uint64_t at = number(pointer, 4);
      total += (at == 0 ? 64 : std::min<std::uint64_t>(number(at + 2, 2), 1024)) * 64 * kCellBytes;
    }
  } else if (has_at(file, 1, "xtended ")) {
    std::uint64_t at = 60 + number(60, 4);
    for (std::uint64_t patterns = number(70, 2); patterns > 0; --patterns, at += number(at, 4) + number(at + 7, 2)) {
      total += std::clamp<std::uint64_t>(number(at + 5, 2), 64, 1024) * number(68, 2) * kCellBytes;
    }
  }
  return total;
}

class ModuleDecoder final : public BlockDecoder {
 public:
  explicit ModuleDecoder(Source& source) : source_(source) {}

  Result<> open() {
    if (auto loaded = load(); !loaded) return loaded;
    info.format = "module";
    info.rate = kModuleRate;
    info.channels = 2;
    const double frames = openmpt_module_get_duration_seconds(module_.get()) * kModuleRate;
    if (!(frames <= kMaxClipFrames)) return fail("it is a module that never ends");
    info.frames = std::llround(frames);
    return {};
  }

  /// The oldest formats have no signature, and other data can pass for one with no instruments or no song.
  bool is_plausible() const {
    return openmpt_module_get_num_orders(module_.get()) > 0 && openmpt_module_get_num_samples(module_.get()) > 0;
  }

 private:
  static constexpr int kModuleRate = 48'000;
  static constexpr std::size_t kRenderFrames = 1024;

  Result<> load() {
    module_.reset();
    next_ = 0;
    if (source_.size() > kMaxModuleBytes) {
      return fail(fmt::format("it looks like a module, but is over the limit of {} MB", kMaxModuleBytes >> 20));
    }
    const std::string file = source_.bytes_at(0, source_.size());
    if (unpacked_bytes(file) > kMaxUnpackedModuleBytes) {
      return fail(
          fmt::format("its patterns and samples unpack to over the limit of {} MB", kMaxUnpackedModuleBytes >> 20));
    }
    // Notes that are sounding at the place of a seek go on from where they would be.
    constexpr openmpt_module_initial_ctl kSettings[] = {{"seek.sync_samples", "1"}, {nullptr, nullptr}};
    module_.reset(openmpt_module_create_from_memory2(file.data(), file.size(), openmpt_log_func_silent, nullptr,
                                                     openmpt_error_func_ignore, nullptr, nullptr, nullptr, kSettings));
    if (!module_) return fail("it is not audio in a format that Sori knows, or is a damaged module");
    return {};
  }

  std::optional<Block> next_block() override {
    if (!module_) return std::nullopt;
    // Always in the same steps, so that the samples do not depend on how the caller reads.
    const auto frames = static_cast<Frame>(
        openmpt_module_read_interleaved_float_stereo(module_.get(), kModuleRate, kRenderFrames, samples_));
    if (frames == 0) return std::nullopt;
    next_ += frames;
    return Block{next_ - frames, frames, samples_};
  }

  void go_before(Frame frame) override {
    // The library lands on the start of a row, which may be after the time asked for.
    for (Frame lead = kModuleRate / 4; module_ && lead < frame; lead *= 4) {
      const double landed =
          openmpt_module_set_position_seconds(module_.get(), static_cast<double>(frame - lead) / kModuleRate);
      next_ = std::llround(landed * kModuleRate);
      if (next_ <= frame) return;
    }
    // Going back leaves filters, ramps and echoes as they were; only loading again repeats the first pass.
    if (const auto loaded = load(); !loaded) source_.set_error(loaded.error().message);
  }

  Source& source_;
  std::unique_ptr<openmpt_module, decltype(&openmpt_module_destroy)> module_{nullptr, openmpt_module_destroy};
  float samples_[2 * kRenderFrames] = {};
  Frame next_ = 0;
};

}  // namespace

Opened open_module(Source& source) {
  // Packed containers are left out, as nothing bounds what they unpack to.
  const std::string start = source.bytes_at(0, openmpt_probe_file_header_get_recommended_size());
  if (openmpt_probe_file_header(OPENMPT_PROBE_FILE_HEADER_FLAGS_MODULES, start.data(), start.size(), source.size(),
                                openmpt_log_func_silent, nullptr, openmpt_error_func_ignore, nullptr, nullptr,
                                nullptr) != OPENMPT_PROBE_FILE_HEADER_RESULT_SUCCESS) {
    return nullptr;
  }
  auto decoder = std::make_unique<ModuleDecoder>(source);
  if (auto opened = decoder->open(); !opened) return fail(opened.error());
  if (!decoder->is_plausible()) return nullptr;
  return decoder;
}

}  // namespace sori::codec
