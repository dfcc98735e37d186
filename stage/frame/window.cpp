#include "stage/frame/window.hpp"

#include <SDL.h>
#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <bit>

#include "stage/frame/key_timer.hpp"
#include "stage/frame/rasteriser.hpp"
#include "stage/frame/sdl_events.hpp"

namespace sori::stage {
namespace {

constexpr Vec2 kSmallestSize{800, 450};
// In the order of ImGuiMouseCursor.
constexpr std::array<SDL_SystemCursor, ImGuiMouseCursor_COUNT> kCursors{
    SDL_SYSTEM_CURSOR_ARROW,    SDL_SYSTEM_CURSOR_IBEAM,  SDL_SYSTEM_CURSOR_SIZEALL,
    SDL_SYSTEM_CURSOR_SIZENS,   SDL_SYSTEM_CURSOR_SIZEWE, SDL_SYSTEM_CURSOR_SIZENESW,
    SDL_SYSTEM_CURSOR_SIZENWSE, SDL_SYSTEM_CURSOR_HAND,   SDL_SYSTEM_CURSOR_NO};

class SdlWindow final : public Display {
 public:
  ~SdlWindow() override {
    if (renderer_) SDL_DestroyRenderer(renderer_);
    if (window_) SDL_DestroyWindow(window_);
    SDL_Quit();
  }

  Result<> open() {
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return fail(SDL_GetError());
    // With no display SDL falls back on drivers that show nothing.
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    if (driver == "offscreen" || driver == "dummy" || driver == "evdev") return fail("there is no display");
    window_ = SDL_CreateWindow("Sori", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, static_cast<int>(kDefaultSize.x),
                               static_cast<int>(kDefaultSize.y), SDL_WINDOW_RESIZABLE);
    if (window_) renderer_ = SDL_CreateRenderer(window_, -1, SDL_RENDERER_PRESENTVSYNC);
    SDL_RendererInfo info;
    if (!renderer_ || SDL_GetRendererInfo(renderer_, &info) != 0) return fail(SDL_GetError());
    is_accelerated_ = (info.flags & SDL_RENDERER_ACCELERATED) != 0;
    SDL_SetWindowMinimumSize(window_, static_cast<int>(kSmallestSize.x), static_cast<int>(kSmallestSize.y));
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
    std::ranges::transform(kCursors, cursors_.begin(), SDL_CreateSystemCursor);
    return {};
  }

  std::optional<Event> next_event(HostTime deadline) override {
    while (true) {
      const auto wait = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
      SDL_Event raw;
      if (SDL_WaitEventTimeout(&raw, std::max(0, static_cast<int>(wait.count()))) == 0) return std::nullopt;
      std::optional<Event> event = translate(raw, key_timer_.time_of(raw));
      if (!event) continue;
      if (!event->pressed(SDLK_F11) && !(event->pressed(SDLK_RETURN) && event->alt)) return event;
      const bool is_full = (SDL_GetWindowFlags(window_) & SDL_WINDOW_FULLSCREEN) != 0;
      SDL_SetWindowFullscreen(window_, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
  }

  Vec2 size() const override {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window_, &width, &height);
    return {static_cast<float>(width), static_cast<float>(height)};
  }

  void show(const ImDrawData& picture, const std::string& title) override {
    if (title != title_) SDL_SetWindowTitle(window_, fmt::format("Sori: {}", title_ = title).c_str());
    serve_widgets();
    if (is_accelerated_) {
      draw_on_card(picture);
    } else {
      draw_in_software(picture);
    }
    SDL_RenderPresent(renderer_);
  }

 private:
  void serve_widgets() {
    SDL_Cursor* const cursor = cursors_[std::max(ImGui::GetMouseCursor(), 0)];
    if (cursor && cursor != SDL_GetCursor()) SDL_SetCursor(cursor);
    ImGuiIO& io = ImGui::GetIO();
    // An input method must not swallow a game's keys.
    if (io.WantTextInput != (SDL_IsTextInputActive() == SDL_TRUE))
      (io.WantTextInput ? SDL_StartTextInput : SDL_StopTextInput)();
    io.ClipboardUserData = &pasted_;
    io.SetClipboardTextFn = [](void*, const char* text) { SDL_SetClipboardText(text); };
    io.GetClipboardTextFn = [](void* pasted) {
      const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), SDL_free);
      return static_cast<std::string*>(pasted)->assign(text.get()).c_str();
    };
  }

  std::shared_ptr<SDL_Texture> make_texture(const Bitmap& bitmap, SDL_TextureAccess access) const {
    return {SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ABGR8888, access, bitmap.width, bitmap.height),
            SDL_DestroyTexture};
  }

  SDL_Texture* prepare(const Texture& texture) const {
    const Image& image = *texture.image;
    const bool is_new = !image.uploaded;
    if (is_new) image.uploaded = make_texture(image.premultiplied(), SDL_TEXTUREACCESS_STATIC);
    auto* const uploaded = static_cast<SDL_Texture*>(image.uploaded.get());
    if (is_new) {
      SDL_UpdateTexture(uploaded, nullptr, image.premultiplied().pixels.data(), image.premultiplied().width * 4);
      SDL_SetTextureScaleMode(uploaded, SDL_ScaleModeLinear);
    }
    const SDL_BlendFactor kept = texture.additive ? SDL_BLENDFACTOR_ONE : SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    SDL_SetTextureBlendMode(uploaded, SDL_ComposeCustomBlendMode(SDL_BLENDFACTOR_ONE, kept, SDL_BLENDOPERATION_ADD,
                                                                 SDL_BLENDFACTOR_ONE, kept, SDL_BLENDOPERATION_ADD));
    return uploaded;
  }

  void draw_on_card(const ImDrawData& picture) {
    const auto background = std::bit_cast<SDL_Color>(palette::kBackground.packed());
    SDL_RenderSetClipRect(renderer_, nullptr);
    SDL_SetRenderDrawColor(renderer_, background.r, background.g, background.b, 255);
    SDL_RenderClear(renderer_);
    for (const ImDrawList* list : std::span(picture.CmdLists, picture.CmdListsCount)) {
      for (const ImDrawCmd& command : list->CmdBuffer) {
        const auto pixel = [](float place) { return static_cast<int>(std::lround(place)); };
        const ImVec4& edges = command.ClipRect;
        const SDL_Rect clip{pixel(edges.x), pixel(edges.y), pixel(edges.z) - pixel(edges.x),
                            pixel(edges.w) - pixel(edges.y)};
        if (clip.w <= 0 || clip.h <= 0 || command.ElemCount == 0) continue;
        // SDL checks every vertex that it is given, so each command gets only its own.
        vertices_.clear();
        for (const ImDrawIdx index : std::span(list->IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
          const ImDrawVert& vertex = list->VtxBuffer.Data[command.VtxOffset + index];
          vertices_.push_back({{vertex.pos.x, vertex.pos.y},
                               std::bit_cast<SDL_Color>(premultiply(vertex.col)),
                               {std::clamp(vertex.uv.x, 0.0F, 1.0F), std::clamp(vertex.uv.y, 0.0F, 1.0F)}});
        }
        SDL_RenderSetClipRect(renderer_, &clip);
        SDL_RenderGeometry(renderer_, prepare(*static_cast<const Texture*>(command.TextureId)), vertices_.data(),
                           static_cast<int>(vertices_.size()), nullptr, 0);
      }
    }
  }

  void draw_in_software(const ImDrawData& picture) {
    const std::pair former(back_buffer_.width, back_buffer_.height);
    rasterise(picture, back_buffer_);
    if (former != std::pair(back_buffer_.width, back_buffer_.height)) {
      if (screen_) SDL_DestroyTexture(screen_);
      screen_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_XBGR8888, SDL_TEXTUREACCESS_STREAMING, back_buffer_.width,
                                  back_buffer_.height);
    }
    SDL_UpdateTexture(screen_, nullptr, back_buffer_.pixels.data(), back_buffer_.width * 4);
    SDL_RenderCopy(renderer_, screen_, nullptr, nullptr);
  }

  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  bool is_accelerated_ = false;
  std::array<SDL_Cursor*, kCursors.size()> cursors_{};
  KeyTimer key_timer_;
  std::string title_;
  std::string pasted_;
  std::vector<SDL_Vertex> vertices_;
  Bitmap back_buffer_;
  SDL_Texture* screen_ = nullptr;
};

}  // namespace

Result<std::unique_ptr<Display>> open_window() {
  auto window = std::make_unique<SdlWindow>();
  if (const Result<> opened = window->open(); !opened) return fail("cannot open a window: " + opened.error().message);
  return window;
}

}  // namespace sori::stage
