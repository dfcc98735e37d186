#include "stage/rhythm/highway.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "stage/frame/scene.hpp"
#include "stage/rhythm/song.hpp"

namespace sori::stage {
namespace {

constexpr std::array kLaneColours{palette::kTeal, palette::kBlue, palette::kViolet, palette::kPink};
constexpr Vec2 kNoteCell{160, 96};
constexpr float kLaneWidth = 128;
constexpr float kHitLine = 600;
constexpr float kVanishingLine = -190;
/// The seconds between the two ends of the road and the hit line.
constexpr float kFarEnd = 1.9F;
constexpr float kNearEnd = -0.2F;
/// Words stand here, where they hide no note.
constexpr float kBesideRoad = 270;
constexpr float kFlashSeconds = 0.45F;

float nearness(float ahead) { return 1 / (1 + 0.95F * ahead); }
float visibility(float ahead) { return std::clamp((kFarEnd - ahead) / 0.5F, 0.0F, 1.0F); }
float seconds_between(Seconds now, Seconds then) { return static_cast<float>((then - now).count()); }

/// `across` is in lanes from the left edge, and `ahead` in seconds before the hit line.
Vec2 on_road(float across, float ahead) {
  return Vec2{kRhythmSize.x / 2, kVanishingLine} +
         Vec2{(across - kLanes / 2.0F) * kLaneWidth, kHitLine - kVanishingLine} * nearness(ahead);
}

float middle_of(int lane) { return static_cast<float>(lane) + 0.5F; }

void strip(const Canvas& canvas, float middle, float width, float near, float far, Colour colour) {
  const float left = middle - width / 2;
  const float right = middle + width / 2;
  canvas.polygon(std::array{on_road(left, far), on_road(right, far), on_road(right, near), on_road(left, near)},
                 colour);
}

void draw_score(const Canvas& canvas, const Performance& performance) {
  const Judge& judge = performance.judge();
  const TextStyle caption{.size = 17, .colour = palette::kDimText};
  canvas.fill({0, 0, kRhythmSize.x, 4}, palette::kText.faded(0.1F));
  canvas.fill({0, 0, kRhythmSize.x * performance.progress(), 4}, palette::kAccent);
  canvas.text({56, 44}, "SCORE", caption);
  canvas.text({54, 60}, fmt::format("{}", judge.score()), {.size = 60, .bold = true});
  canvas.text({56, 122}, fmt::format("×{}", judge.multiplier()), {.size = 24, .colour = palette::kAmber, .bold = true});
  for (int pip = 0; pip < 10; ++pip) {
    const bool is_lit = judge.multiplier() == 4 || pip < judge.combo() % 10;
    canvas.fill({94 + 12 * static_cast<float>(pip), 129, 8, 12}, is_lit ? palette::kAmber : palette::kLine, 2);
  }

  const float right = kRhythmSize.x - 56;
  canvas.text({right, 44}, "ACCURACY", {.colour = palette::kDimText, .align = Align::kRight});
  canvas.text({right, 60}, fmt::format("{:.1f}%", 100 * judge.accuracy()),
              {.size = 60, .align = Align::kRight, .bold = true});
  // The latest hits, with early ones to the left.
  const Vec2 middle{right - 90, 135};
  canvas.fill(Rect::around(middle, {180, 4}), palette::kLine, 2);
  canvas.fill(Rect::around(middle, {180 * static_cast<float>(kHitWindows.front() / kHitWindows.back()), 4}),
              palette::kTeal);
  float opacity = 0.2F;
  for (const Seconds error : judge.errors().last(std::min<std::size_t>(judge.errors().size(), 12))) {
    const Vec2 at = middle + Vec2{90 * static_cast<float>(error / kHitWindows.back()), 0};
    canvas.fill(Rect::around(at, {2, 16}), palette::kText.faded(opacity += 0.06F));
  }
  canvas.text({right - 180, 146}, "early", {.size = 14, .colour = palette::kDimText});
  canvas.text({right, 146}, "late", {.size = 14, .colour = palette::kDimText, .align = Align::kRight});

  canvas.text({56, 652}, song::kTitle, {.size = 24, .bold = true});
  canvas.text({56, 678}, performance.plays_itself() ? "Playing by itself" : "Hit the notes to keep the tune going",
              caption);
  canvas.text({right, 678}, "Esc  pause", {.colour = palette::kDimText, .align = Align::kRight});
}

}  // namespace

Colour colour_of(Verdict verdict) {
  using namespace palette;
  return std::array{kTeal, kBlue, kAmber, kRed, kDimText, kTeal, kRed}[static_cast<int>(verdict)];
}

const char* name_of(Verdict verdict) {
  return std::array{"Perfect", "Great", "Good", "Miss", "Stray", "Held", "Dropped"}[static_cast<int>(verdict)];
}

void Highway::update(const std::vector<Judgement>& news) {
  for (Flash& flash : flashes_) flash.age += static_cast<float>(kStep.count());
  std::erase_if(flashes_, [](const Flash& flash) { return flash.age >= kFlashSeconds; });
  for (const Judgement& judgement : news) flashes_.push_back({judgement});
}

void Highway::glow(const Canvas& canvas, Vec2 at, Vec2 scale, Colour colour) const {
  canvas.sprite(*sheet_, at, {.source = sheet_->cell(1, kNoteCell), .scale = scale, .tint = colour, .additive = true});
}

void Highway::draw_road(const Canvas& canvas, Seconds time) const {
  strip(canvas, kLanes / 2.0F, kLanes, kNearEnd, kFarEnd, rgb(0x090b14).faded(0.88F));
  const double beat = time.count() / song::kBeatSeconds;
  for (auto line = static_cast<int>(std::floor(beat)); line < beat + kFarEnd / song::kBeatSeconds; ++line) {
    const auto ahead = static_cast<float>((line - beat) * song::kBeatSeconds);
    const Colour colour = palette::kText.faded((line % song::kBeatsPerBar == 0 ? 0.3F : 0.1F) * visibility(ahead));
    if (ahead > kNearEnd) canvas.line(on_road(0, ahead), on_road(kLanes, ahead), colour, 2);
  }
  const auto pulse = static_cast<float>(std::pow(1 - (beat - std::floor(beat)), 3));
  for (int edge = 0; edge <= kLanes; ++edge) {
    const auto across = static_cast<float>(edge);
    if (edge == 0 || edge == kLanes) {
      strip(canvas, across, 0.04F, kNearEnd, kFarEnd,
            kLaneColours[std::min(edge, kLanes - 1)].faded(0.6F + 0.4F * pulse));
    } else {
      canvas.line(on_road(across, kNearEnd), on_road(across, kFarEnd), palette::kText.faded(0.1F), 1.5F);
    }
  }
  glow(canvas, on_road(kLanes / 2.0F, kFarEnd), {2.4F, 0.7F}, palette::kViolet.faded(0.5F + 0.3F * pulse));
}

void Highway::draw_notes(const Canvas& canvas, const Judge& judge, Seconds time) const {
  for (std::size_t i = judge.chart().size(); i-- > 0;) {
    const ChartNote& note = judge.chart()[i];
    const Judge::NoteState state = judge.state(i);
    const bool is_held = state == Judge::NoteState::kHolding;
    const float head = is_held ? 0 : seconds_between(time, note.time);
    const float tail = std::min(seconds_between(time, note.end()), kFarEnd);
    if (state == Judge::NoteState::kPlayed || head > kFarEnd || tail < kNearEnd) continue;
    const Colour colour =
        (state == Judge::NoteState::kMissed ? palette::kLine : kLaneColours[note.lane]).faded(visibility(head));
    const float middle = middle_of(note.lane);
    if (tail > head) {
      strip(canvas, middle, 0.36F, std::max(head, kNearEnd), tail, colour.faded(is_held ? 0.75F : 0.4F));
      strip(canvas, middle, 0.06F, std::max(head, kNearEnd), tail,
            blend(colour, palette::kText.faded(colour.alpha), 0.5F));
    }
    if (head < kNearEnd) continue;
    const Vec2 scale = Vec2{1, 1} * nearness(head);
    glow(canvas, on_road(middle, head), scale * (is_held ? 1.7F : 1.15F), colour.faded(0.7F));
    canvas.sprite(*sheet_, on_road(middle, head),
                  {.source = sheet_->cell(0, kNoteCell), .scale = scale, .tint = colour});
  }
}

void Highway::draw_flashes(const Canvas& canvas, int combo) const {
  for (const Flash& flash : flashes_) {
    const float grown = flash.age / kFlashSeconds;
    const Vec2 at = on_road(middle_of(flash.judgement.lane), 0);
    const Colour colour =
        (flash.judgement.is_fault() ? palette::kRed : kLaneColours[flash.judgement.lane]).faded(1 - grown);
    glow(canvas, at, Vec2{1.3F, 1.5F} * (1 + grown), colour.faded(flash.judgement.is_fault() ? 0.4F : 1));
    for (int spark = 0; spark < 9 && !flash.judgement.is_fault(); ++spark) {
      const float angle = std::numbers::pi_v<float> * (static_cast<float>(spark) + 1) / 10;
      const float reach = (spark % 2 == 0 ? 120.0F : 80.0F) * std::sqrt(grown) + 16;
      canvas.disc(at + Vec2{std::cos(angle), -std::sin(angle)} * reach, 4 * (1 - grown) + 1, colour);
    }
  }
  if (combo >= 5) {
    canvas.text({kBesideRoad, 510}, fmt::format("{}", combo),
                {.size = 72, .colour = palette::kText.faded(0.85F), .align = Align::kCentre, .bold = true});
    canvas.text({kBesideRoad, 576}, "COMBO", {.colour = palette::kDimText, .align = Align::kCentre});
  }
  if (flashes_.empty()) return;
  const auto& [judgement, age] = flashes_.back();
  const Colour colour = colour_of(judgement.verdict).faded(std::min(1.0F, 3 * (1 - age / kFlashSeconds)));
  canvas.text({kRhythmSize.x - kBesideRoad, 534 - 30 * age}, name_of(judgement.verdict),
              {.size = 44, .colour = colour, .align = Align::kCentre, .bold = true});
  if (judgement.is_hit() && judgement.verdict != Verdict::kPerfect) {
    const double milliseconds = 1000 * judgement.error.count();
    canvas.text({kRhythmSize.x - kBesideRoad, 580 - 30 * age},
                fmt::format("{:.0f} ms {}", std::abs(milliseconds), milliseconds < 0 ? "early" : "late"),
                {.colour = colour, .align = Align::kCentre});
  }
}

void Highway::draw(const Canvas& canvas, const Performance& performance) const {
  const Seconds time = performance.time();
  draw_road(canvas, time);
  for (int lane = 0; lane < kLanes; ++lane) {
    const Colour colour = kLaneColours[lane];
    const bool is_down = performance.is_down(lane);
    const Vec2 at = on_road(middle_of(lane), 0);
    for (int layer = 1; is_down && layer <= 14; ++layer) {
      strip(canvas, middle_of(lane), 1, 0, 0.03F * static_cast<float>(layer), colour.faded(0.02F));
    }
    canvas.fill(Rect::around(at, {112, 36}), colour.faded(is_down ? 0.6F : 0.1F), 18);
    canvas.outline(Rect::around(at, {112, 36}), colour.faded(is_down ? 1 : 0.75F), 3, 18);
    canvas.text(on_road(middle_of(lane), -0.06F), key_name(kLaneKeys[lane]),
                {.size = 24, .colour = is_down ? colour : palette::kDimText, .align = Align::kCentre, .bold = true});
  }
  draw_notes(canvas, performance.judge(), time);
  draw_flashes(canvas, performance.judge().combo());
  draw_score(canvas, performance);
}

}  // namespace sori::stage
