#include "gauges.hpp"

#include <algorithm>

#include "widgets.hpp"

namespace sori::panel {
namespace {

// After a sound ends, the meter's filters go on dying away for thousands of decibels.
constexpr double kSilentDb = -120;

// A figure under its title. Each has a fixed width, so that its neighbours stand still.
void draw_gauge(const char* title, float ems, const char* format, double value, bool alarming = false) {
  ImGui::BeginGroup();
  ImGui::TextDisabled("%s", title);
  const ImVec4 colour = alarming ? ImVec4(ImColor(kBad)) : ImGui::GetStyleColorVec4(ImGuiCol_Text);
  value > kSilentDb ? ImGui::TextColored(colour, format, value) : ImGui::TextDisabled("silent");
  ImGui::EndGroup();
  ImGui::SameLine(0, std::max(em(ems) - ImGui::GetItemRectSize().x, em(0.5F)));
  if (ImGui::GetContentRegionAvail().x < em(6)) ImGui::NewLine();
}

}  // namespace

void Gauges::draw() {
  if (ImGui::GetTime() >= reading_due_) {
    loudness_ = meter_.read();
    reading_due_ = ImGui::GetTime() + 0.1;
  }
  const Stats stats = engine_.stats();
  const auto dropouts = static_cast<double>(stats.device_underruns + stats.stream_underruns);
  draw_gauge("CPU", 4, "%.1f%%", 100.0 * stats.cpu_load, stats.cpu_load > 0.7F);
  draw_gauge("Heard", 4, "%.0f", stats.heard_voices);
  draw_gauge("Virtual", 4, "%.0f", stats.virtual_voices);
  draw_gauge("Memory", 5, "%.1f MB", static_cast<double>(stats.clip_bytes + stats.stream_bytes) / 1e6);
  draw_gauge("Dropouts", 6.5F, "%.0f", dropouts, dropouts > 0);
  draw_gauge("Momentary", 6.3F, "%.1f LUFS", loudness_.momentary_lufs);
  draw_gauge("Short-term", 6.3F, "%.1f LUFS", loudness_.short_term_lufs);
  draw_gauge("Integrated", 6.3F, "%.1f LUFS", loudness_.integrated_lufs);
  draw_gauge("True peak", 5.6F, "%.1f dB", loudness_.true_peak_db, loudness_.true_peak_db > 0);
  if (chip("Reset")) meter_.reset();
  tooltip("Measures the integrated loudness and the true peak afresh");
  flow("Stop all");
  if (chip("Stop all")) {
    constexpr Seconds kFade{0.1};
    static_cast<void>(engine_.stop_music({}, kFade));
    engine_.stop(engine_.bus("master"), kFade);
  }
}

}  // namespace sori::panel
