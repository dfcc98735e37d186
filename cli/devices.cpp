#include "devices.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <thread>

#include "interrupt.hpp"
#include "sori/devices.hpp"
#include "sori/engine.hpp"

namespace sori::cli {
namespace {

void print_outputs(const std::vector<DeviceInfo>& outputs) {
  if (outputs.empty()) fmt::print("no outputs\n");
  std::size_t id_width = 0;
  for (const DeviceInfo& output : outputs) id_width = std::max(id_width, output.id.size());
  for (const DeviceInfo& output : outputs) {
    std::string notes;
    const auto note = [&](const std::string& text) { notes += (notes.empty() ? "  (" : ", ") + text; };
    if (output.rate > 0) note(fmt::format("{} Hz", output.rate));
    if (output.channels > 0) note(fmt::format("{} channel{}", output.channels, output.channels == 1 ? "" : "s"));
    if (output.is_default) note("default");
    fmt::print("{:{}}  {}{}{}\n", output.id, id_width, output.name, notes, notes.empty() ? "" : ")");
  }
}

void print_active_output(std::string_view id) { fmt::print("active: {}\n", id.empty() ? "none" : id); }

}  // namespace

Result<> devices(bool watch) {
  if (watch) catch_interrupts();
  Engine engine;
  print_outputs(engine.devices().list());
  if (watch) print_active_output(engine.devices().active().value_or(DeviceInfo{}).id);

  while (std::fflush(stdout) == 0) {
    if (!watch || interrupted()) return {};
    const std::optional<Notification> news = engine.poll();
    if (!news) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    } else if (news->kind == Notification::Kind::kDevicesChanged) {
      fmt::print("\nthe outputs have changed:\n");
      print_outputs(engine.devices().list());
    } else if (news->kind == Notification::Kind::kActiveDeviceChanged) {
      print_active_output(news->text);
    }
  }
  return fail("standard output could not be written");
}

}  // namespace sori::cli
