#include "stage/frame/ui.hpp"

#include <imgui.h>
#include <imgui_internal.h>

#include <algorithm>

#include "stage/frame/theme.hpp"

namespace sori::stage {
namespace {

// In the order of ImGuiKey.
constexpr SDL_Keycode kWidgetKeys[ImGuiKey_COUNT] = {
    SDLK_TAB, SDLK_LEFT,   SDLK_RIGHT,  SDLK_UP,        SDLK_DOWN,  SDLK_PAGEUP, SDLK_PAGEDOWN, SDLK_HOME,
    SDLK_END, SDLK_INSERT, SDLK_DELETE, SDLK_BACKSPACE, SDLK_SPACE, SDLK_RETURN, SDLK_ESCAPE,   SDLK_KP_ENTER,
    SDLK_a,   SDLK_c,      SDLK_v,      SDLK_x,         SDLK_y,     SDLK_z};

}  // namespace

Ui::Ui() : context_(ImGui::CreateContext()), letters_(std::make_unique<Letters>()) {
  ImGui::SetCurrentContext(context_);
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.UserData = letters_.get();
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_HasMouseCursors;
  for (int key = 0; key < ImGuiKey_COUNT; ++key) io.KeyMap[key] = key;
}

Ui::~Ui() { ImGui::DestroyContext(context_); }

Result<> Ui::load_theme(const std::filesystem::path& fonts) {
  fonts_ = fonts;
  return apply_theme(fonts, *letters_).map([this] {
    ImFontAtlas& atlas = *context_->IO.Fonts;
    unsigned char* bytes = nullptr;
    Bitmap bitmap;
    atlas.Flags |= ImFontAtlasFlags_NoPowerOfTwoHeight | ImFontAtlasFlags_NoMouseCursors;
    atlas.GetTexDataAsRGBA32(&bytes, &bitmap.width, &bitmap.height);
    bitmap.pixels.assign(atlas.TexPixelsRGBA32, atlas.TexPixelsRGBA32 + bitmap.width * bitmap.height);
    atlas_ = std::make_unique<Image>(std::move(bitmap));
    atlas.SetTexID(atlas_->texture());
    atlas.ClearInputData();
  });
}

bool Ui::take(const Event& event) {
  ImGui::SetCurrentContext(context_);
  const ImGuiIO& io = context_->IO;
  const int popups = context_->OpenPopupStack.Size;
  if (event.pressed(SDLK_ESCAPE) && popups > 0 && !io.WantTextInput) {
    ImGui::ClosePopupToLevel(popups - 1, true);
    return true;
  }
  waiting_.push_back(event);
  switch (event.type) {
    case Event::Type::kKeyDown: {
      // A text field has no use for such shortcuts as Ctrl+S. AltGr may come as Ctrl and Alt, and types.
      const bool is_shortcut = event.ctrl && !event.alt && std::ranges::count(kWidgetKeys, event.key) == 0;
      return (io.WantTextInput && !is_shortcut) || popups > 0;
    }
    case Event::Type::kText:
      return io.WantTextInput || popups > 0;
    case Event::Type::kButtonDown:
    case Event::Type::kWheel:
      // The pointer may have moved since the last picture, so io.WantCaptureMouse can be out of date.
      return popups > 0 ||
             std::any_of(context_->Windows.begin(), context_->Windows.end(), [&](const ImGuiWindow* window) {
               return window->Active && !window->Hidden && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
                      window->OuterRectClipped.Contains(to_imgui(event.position));
             });
    default:
      return false;
  }
}

void Ui::reset() {
  ImGui::SetCurrentContext(context_);
  if (!context_->OpenPopupStack.empty()) ImGui::ClosePopupToLevel(0, false);
  ImGui::ClearActiveID();
}

// Dear ImGui reads states and not events, so whatever would hide a change from it waits for the next picture.
void Ui::feed() {
  ImGuiIO& io = context_->IO;
  bool moved = false;
  bool typed = false;
  for (bool changed = false; !changed && !waiting_.empty(); waiting_.pop_front()) {
    const Event& event = waiting_.front();
    switch (event.type) {
      case Event::Type::kKeyDown:
      case Event::Type::kKeyUp: {
        const auto key = std::ranges::find(kWidgetKeys, event.key) - kWidgetKeys;
        if (key < ImGuiKey_COUNT && !event.repeat) {
          if (typed) return;
          io.KeysDown[key] = event.type == Event::Type::kKeyDown;
          changed = true;
        }
        io.KeyCtrl = event.ctrl;
        io.KeyShift = event.shift;
        io.KeyAlt = event.alt;
        break;
      }
      case Event::Type::kText:
        io.AddInputCharactersUTF8(event.text.c_str());
        need_letters(event.text);
        typed = true;
        break;
      case Event::Type::kPointerMove:
        io.MousePos = to_imgui(event.position);
        moved = true;
        break;
      case Event::Type::kButtonDown:
      case Event::Type::kButtonUp:
        if (moved || typed) return;
        io.MousePos = to_imgui(event.position);
        io.MouseDown[static_cast<int>(event.button)] = event.type == Event::Type::kButtonDown;
        changed = true;
        break;
      case Event::Type::kWheel:
        io.MouseWheel += event.wheel;
        break;
      default:
        break;
    }
  }
}

void Ui::begin(Vec2 size, Seconds elapsed) {
  ImGui::SetCurrentContext(context_);
  feed();
  // If the stage's fonts have gone since, the old atlas stays.
  if (letters_->find_fonts()) static_cast<void>(load_theme(fonts_));
  context_->IO.DisplaySize = to_imgui(size);
  context_->IO.DeltaTime = std::max(static_cast<float>(elapsed.count()), 1e-4F);
  ImGui::NewFrame();
}

const ImDrawData& Ui::end() {
  ImGui::Render();
  return *ImGui::GetDrawData();
}

}  // namespace sori::stage
