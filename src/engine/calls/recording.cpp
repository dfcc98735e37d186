// Engine: saving a recording.

#include <fmt/core.h>

#include "engine/core.hpp"
#include "engine/recording/recorder.hpp"

namespace sori {

Result<std::vector<std::string>> Engine::save_recording(std::string_view path) {
  if (!core_->recorder) return fail(fmt::format("{}: the engine is not recording; set Config::record", path));
  RecordingDraft draft = [&] {
    const EngineCore::Lock lock(*core_);
    return core_->recorder->draft();
  }();
  if (const auto written = write_recording(draft, path, *core_->config.files); !written) {
    return fail(fmt::format("{}: {}", path, written.error().message));
  }
  return std::move(draft.missing);
}

}  // namespace sori
