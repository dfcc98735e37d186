#include "sori/mixer_panel.hpp"

#include <algorithm>

#include "bus_list.hpp"
#include "controls.hpp"
#include "file_news.hpp"
#include "gauges.hpp"
#include "play_log.hpp"
#include "sound_list.hpp"
#include "voice_list.hpp"
#include "widgets.hpp"

namespace sori {
namespace {

template <class Draw>
void draw_pane(const char* id, float height, Draw&& draw) {
  if (ImGui::BeginChild(id, {0, height}, true)) draw();
  ImGui::EndChild();
}

}  // namespace

struct MixerPanel::Parts {
  explicit Parts(Engine& engine) : catalog(engine), gauges(engine) {}

  void draw_sounds() {
    draw_pane("sounds", 0, [&] { sounds.draw(catalog); });
  }

  void draw_mix() {
    const float rows = static_cast<float>(catalog.buses.size()) + 2;
    const ImGuiStyle& style = ImGui::GetStyle();
    const float wanted = rows * (ImGui::GetFrameHeight() + 2 * style.CellPadding.y) + 2 * style.WindowPadding.y;
    draw_pane("buses", std::min(wanted, ImGui::GetContentRegionAvail().y * 0.6F), [&] { buses.draw(catalog); });
    draw_pane("controls", 0, [&] { panel::draw_controls(catalog); });
  }

  void draw_plays() {
    draw_pane("voices", ImGui::GetContentRegionAvail().y * 0.55F, [&] { panel::draw_voices(catalog); });
    draw_pane("plays", 0, [&] { plays.draw(catalog); });
  }

  panel::Catalog catalog;
  panel::Gauges gauges;
  panel::FileNews news;
  panel::SoundList sounds;
  panel::BusList buses;
  panel::PlayLog plays;
};

MixerPanel::MixerPanel(Engine& engine) : parts_(std::make_unique<Parts>(engine)) {}

MixerPanel::~MixerPanel() = default;

void MixerPanel::notice(const Notification& notification) {
  parts_->news.notice(notification);
  if (notification.kind == Notification::Kind::kReloaded) parts_->catalog.expire();
}

void MixerPanel::draw_window(bool* open) {
  if (open != nullptr && !*open) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowSize({std::min(panel::em(84), screen.x * 0.9F), std::min(panel::em(42), screen.y * 0.85F)},
                           ImGuiCond_FirstUseEver);
  if (ImGui::Begin("Sori mixer", open)) draw();
  ImGui::End();
}

void MixerPanel::draw() {
  struct Page {
    const char* title;
    float share;
    void (Parts::*draw)();
  };
  constexpr Page kPages[] = {{"Sounds", 0.285F, &Parts::draw_sounds},
                             {"Mix", 0.335F, &Parts::draw_mix},
                             {"Voices", 0.38F, &Parts::draw_plays}};

  Parts& parts = *parts_;
  parts.catalog.update();
  parts.plays.update(parts.catalog);
  ImGui::PushID(this);
  parts.gauges.draw();
  parts.news.draw();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  constexpr ImGuiTableFlags kColumns = ImGuiTableFlags_Resizable | ImGuiTableFlags_NoBordersInBodyUntilResize;
  if (room.x >= panel::em(66) && ImGui::BeginTable("columns", 3, kColumns)) {
    for (const Page& page : kPages) ImGui::TableSetupColumn(page.title, ImGuiTableColumnFlags_WidthStretch, page.share);
    for (const Page& page : kPages) {
      ImGui::TableNextColumn();
      if (ImGui::BeginChild(page.title, {0, room.y - 2 * ImGui::GetStyle().CellPadding.y})) (parts.*page.draw)();
      ImGui::EndChild();
    }
    ImGui::EndTable();
  } else if (ImGui::BeginTabBar("pages")) {
    for (const Page& page : kPages) {
      if (!ImGui::BeginTabItem(page.title)) continue;
      (parts.*page.draw)();
      ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
  }
  ImGui::PopID();
}

}  // namespace sori
