#include "stage/soundboard/board_view.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sori/song_clock.hpp"

namespace sori::stage {
namespace {

using namespace palette;

constexpr Vec2 kBoardSize{1280, 720};
constexpr Rect kMusicCard{660, 116, 572, 384};
constexpr Rect kSpectrum{688, 204, 516, 168};
constexpr Rect kSeekArea{688, 396, 516, 6};
constexpr Rect kVolumeCard{660, 516, 572, 156};
constexpr Rect kMusicArea{776, 559, 216, 6};
constexpr Rect kEffectsArea{776, 623, 216, 6};
constexpr std::array kPadColours{kAmber, kGreen, kTeal, kBlue, kRed, kViolet, kPink, kGreen, kBlue};

struct KeyCap {
  SDL_Keycode key;
  Vec2 corner;
  const char* meaning;
  float width;

  Rect area() const { return {corner.x, corner.y, width, 30}; }
};

constexpr std::array<KeyCap, 8> kKeyCaps{{{SDLK_t, {688, 452}, "Next track", 130},
                                          {SDLK_p, {838, 452}, "Pause", 100},
                                          {SDLK_q, {1068, 547}, "up", 58},
                                          {SDLK_w, {1134, 547}, "down", 78},
                                          {SDLK_e, {1068, 611}, "up", 58},
                                          {SDLK_r, {1134, 611}, "down", 78},
                                          {SDLK_m, {48, 642}, "Mute effects", 140},
                                          {SDLK_c, {216, 642}, "Unload and reload everything", 260}}};

Rect pad_area(int effect) {
  const int row = effect / 3;
  return {48 + static_cast<float>(effect % 3) * 200, 116 + static_cast<float>(row) * 172, 184, 156};
}

// From -24 dB to 0 dB, as 0 to 1.
float height_of(float gain) { return std::clamp(1 + gain_to_db(gain) / 24, 0.0F, 1.0F); }

std::string clock_text(Seconds time) {
  const int tenths = static_cast<int>(std::max(time.count(), 0.0) * 10);
  return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

void draw_key(const Canvas& canvas, Vec2 corner, char letter, Colour face, Colour ink) {
  canvas.fill({corner.x, corner.y, 30, 30}, face, 6);
  canvas.text(corner + Vec2{15, 6}, std::string(1, letter), {.colour = ink, .align = Align::kCentre, .bold = true});
}

void draw_bar(const Canvas& canvas, Rect bar, float share, Colour colour) {
  canvas.fill(bar, kLine, 3);
  canvas.fill({bar.x, bar.y, bar.width * share, bar.height}, colour, 3);
  canvas.disc({bar.x + bar.width * share, bar.centre().y}, 8, kText);
}

}  // namespace

BoardView::BoardView(Engine& audio, const Board& board)
    : audio_(audio), board_(board), inspector_(audio), spectrum_(audio.meter(audio.bus("master")), 48, 12'000) {
  for (const PastPlay& play : inspector_.past_plays()) plays_seen_ = play.number;
}

BoardView::Pad* BoardView::pad_of(Sound sound) {
  for (std::size_t effect = 0; sound && effect < pads_.size(); ++effect) {
    if (audio_.find_sound(kBoardEffects[effect].id) == sound) return &pads_[effect];
  }
  return nullptr;
}

void BoardView::update() {
  spectrum_.update();
  for (Pad& pad : pads_) {
    pad.gains.clear();
    pad.flash *= 0.9F;
    pad.stolen = std::max(pad.stolen - 0.03F, 0.0F);
  }
  std::vector<VoiceStatus> voices = inspector_.voices();
  std::ranges::sort(voices, std::greater(), &VoiceStatus::position);
  for (const VoiceStatus& voice : voices) {
    Pad* const pad = pad_of(voice.sound);
    if (pad == nullptr) continue;
    pad->gains.push_back(voice.gain);
    if (voice.position < Seconds(0.05)) pad->flash = 1;
  }
  for (const PastPlay& play : inspector_.past_plays(plays_seen_)) {
    if (Pad* const pad = pad_of(play.sound); pad != nullptr && play.fate == Fate::kLimit) pad->stolen = 1;
    plays_seen_ = play.number;
  }
}

void BoardView::draw(const Canvas& window) {
  const Canvas canvas = window.fitted(kBoardSize);
  origin_ = canvas.to_window({0, 0});
  scale_ = canvas.to_window({1, 0}).x - origin_.x;

  canvas.text({48, 30}, "Soundboard", {.size = 36, .bold = true});
  canvas.text({48, 72}, "Hold a key: each copy is quieter than the last, and the sixth steals the oldest voice.",
              {.colour = kDimText});
  for (int effect = 0; effect < std::ssize(pads_); ++effect) draw_pad(canvas, effect);
  draw_music(canvas);
  draw_volumes(canvas);
  for (const KeyCap& cap : kKeyCaps) {
    const bool on = (cap.key == SDLK_m && board_.is_muted()) || (cap.key == SDLK_p && board_.is_paused());
    draw_key(canvas, cap.corner, static_cast<char>('A' + cap.key - SDLK_a), on ? kAmber : kLine,
             on ? kBackground : kText);
    canvas.text(cap.corner + Vec2{38, 6}, cap.meaning, {.colour = on ? kAmber : kDimText});
  }
}

void BoardView::draw_pad(const Canvas& canvas, int effect) const {
  const Pad& pad = pads_[effect];
  const Rect area = pad_area(effect);
  const Colour colour = board_.is_muted() ? kDimText : kPadColours[effect];
  canvas.fill(area, blend(kPanel, colour, 0.04F + 0.3F * pad.flash), 12);
  canvas.outline(area, colour.faded(pad.gains.empty() ? 0.18F : 0.9F), 1.5F, 12);
  draw_key(canvas, area.corner() + Vec2{16, 16}, static_cast<char>('1' + effect), colour, kBackground);
  canvas.text(area.corner() + Vec2{56, 19}, kBoardEffects[effect].title, {.size = 24, .bold = true});

  // A column for each voice that the bank allows, as high as the voice is loud.
  for (std::size_t voice = 0; voice < 5; ++voice) {
    const Rect slot{area.x + 16 + static_cast<float>(voice) * 18, area.y + 76, 12, 64};
    canvas.fill(slot, kBackground.faded(0.55F), 3);
    if (voice >= pad.gains.size()) continue;
    const float height = std::max(slot.height * height_of(pad.gains[voice]), 4.0F);
    canvas.fill({slot.x, slot.y + slot.height - height, slot.width, height}, colour, 3);
  }
  const Vec2 corner = area.corner() + area.size() - Vec2{14, 31};
  const std::size_t voices = pad.gains.size();
  if (voices > 0) {
    canvas.text(corner, fmt::format("{} voice{}", voices, voices > 1 ? "s" : ""),
                {.size = 14, .colour = kDimText, .align = Align::kRight});
  }
  if (pad.stolen > 0)
    canvas.text(corner - Vec2{0, 18}, "stealing",
                {.size = 14, .colour = kAmber.faded(pad.stolen), .align = Align::kRight});
}

void BoardView::draw_music(const Canvas& canvas) const {
  canvas.fill(kMusicCard, kPanel, 12);
  canvas.text({688, 136}, board_.is_paused() ? "PAUSED" : "NOW PLAYING",
              {.size = 14, .colour = board_.is_paused() ? kAmber : kAccent, .bold = true});
  canvas.text({688, 152}, board_.track().title, {.size = 36, .bold = true});
  const SongClock& clock = audio_.song_clock();
  const auto pulse = static_cast<float>(1 - (clock.beat() - std::floor(clock.beat())));
  canvas.disc({1194, 170}, 6 + 4 * pulse * pulse, kAccent.faded(0.3F + 0.7F * pulse));
  canvas.text({1174, 161}, fmt::format("Bar {}", static_cast<int>(std::max(clock.bar(), 0.0)) + 1),
              {.colour = kDimText, .align = Align::kRight});
  spectrum_.draw(canvas, kSpectrum, kTeal, kViolet);

  const Seconds position = board_.position();
  const Seconds length = board_.length();
  draw_bar(canvas, kSeekArea, length > Seconds(0) ? std::clamp(static_cast<float>(position / length), 0.0F, 1.0F) : 0,
           kAccent);
  canvas.text({kSeekArea.x, 414}, clock_text(position));
  canvas.text({kSeekArea.x + kSeekArea.width, 414}, clock_text(length), {.colour = kDimText, .align = Align::kRight});
}

void BoardView::draw_volumes(const Canvas& canvas) const {
  const auto draw_row = [&](const char* title, Bus bus, Rect bar, bool silenced) {
    const float slider = board_.slider(bus);
    canvas.text({688, bar.y - 6}, title, {.bold = true});
    draw_bar(canvas, bar, slider, silenced ? kDimText : kAccent);
    canvas.text({1050, bar.y - 6}, fmt::format("{:.0f}%", slider * 100), {.colour = kDimText, .align = Align::kRight});
  };
  canvas.fill(kVolumeCard, kPanel, 12);
  draw_row("Music", board_.music, kMusicArea, board_.is_paused());
  draw_row("Effects", board_.effects, kEffectsArea, board_.is_muted());
}

BoardPart BoardView::part_at(Vec2 point) const {
  using enum BoardPart::Kind;
  point = from_window(point);
  for (int effect = 0; effect < std::ssize(pads_); ++effect) {
    if (pad_area(effect).contains(point)) return {kPad, effect};
  }
  for (const KeyCap& cap : kKeyCaps) {
    if (cap.area().contains(point)) return {.kind = kKey, .key = cap.key};
  }
  const auto hits = [&](Rect bar) { return bar.grown(12).contains(point); };
  return {hits(kSeekArea) ? kSeekBar : hits(kMusicArea) ? kMusicBar : hits(kEffectsArea) ? kEffectsBar : kNothing};
}

float BoardView::share_along(BoardPart bar, Vec2 point) const {
  // The two volume bars span the same width.
  const Rect area = bar.kind == BoardPart::Kind::kSeekBar ? kSeekArea : kMusicArea;
  return (from_window(point).x - area.x) / area.width;
}

// A widget keeps its height whatever the window's size.
Rect BoardView::picker_area() const { return {origin_.x + 912 * scale_, origin_.y + 40 * scale_, 320 * scale_, 32}; }

}  // namespace sori::stage
