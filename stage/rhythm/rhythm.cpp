#include "stage/rhythm/rhythm.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sori/song_clock.hpp"
#include "stage/rhythm/song.hpp"

namespace sori::stage {
namespace {

constexpr Seconds kNoticeableError{0.02};

void draw_results(const Canvas& canvas, Rect area, const Judge& judge) {
  const Vec2 badge = area.corner() + Vec2{100, 66};
  canvas.ring(badge, 58, palette::kAmber, 5);
  canvas.text(badge - Vec2{0, 37}, std::string(1, judge.grade()),
              {.size = 72, .colour = palette::kAmber, .align = Align::kCentre, .bold = true});
  canvas.text(badge + Vec2{0, 68}, fmt::format("{} points", judge.score()),
              {.size = 24, .align = Align::kCentre, .bold = true});

  Vec2 row = area.corner() + Vec2{240, 0};
  const auto add_row = [&](std::string_view name, Colour colour, const std::string& value) {
    canvas.text(row, name, {.size = 20, .colour = colour});
    canvas.text(row + Vec2{200, 0}, value, {.size = 20, .align = Align::kRight, .bold = true});
    row.y += 24;
  };
  for (const Verdict verdict : {Verdict::kPerfect, Verdict::kGreat, Verdict::kGood, Verdict::kMiss, Verdict::kStray}) {
    add_row(name_of(verdict), colour_of(verdict), fmt::format("{}", judge.count(verdict)));
  }
  add_row("Best combo", palette::kText, fmt::format("{}", judge.best_combo()));
  add_row("Accuracy", palette::kText, fmt::format("{:.1f}%", 100 * judge.accuracy()));

  const Seconds error = judge.mean_error();
  if (std::chrono::abs(error) < Seconds(0.001)) return;
  canvas.text({area.centre().x, area.y + 184},
              fmt::format("On average you were {:.0f} ms {}.{}", std::abs(1000 * error.count()),
                          error.count() < 0 ? "early" : "late",
                          std::chrono::abs(error) > kNoticeableError ? " Calibrating may help." : ""),
              {.colour = palette::kDimText, .align = Align::kCentre});
}

}  // namespace

SceneEntry rhythm_entry() {
  return {.name = "rhythm",
          .title = "Rhythm",
          .summary = "Notes fall by the song clock, and each key is judged by the moment that you pressed it.",
          .make = make_scene<Rhythm>,
          .bank = "rhythm/bank.json"};
}

Result<> Rhythm::init(const Arguments& /*arguments*/) {
  const Result<const Image*> sheet = stage().image(stage().content("rhythm/notes.png"));
  if (!sheet) return fail(sheet.error());
  highway_.emplace(**sheet);
  skyline_.emplace(audio().meter(audio().bus("music")), 64, 10'000);
  if (const Result<> restored = restore_calibration(stage()); !restored) stage().tell(restored.error().message);
  stage().is_unattended() ? play(Difficulty::kHard, true) : show_title();
  return {};
}

void Rhythm::show(Screen screen, std::vector<Choices::Choice> choices) {
  screen_ = screen;
  choices_.offer(std::move(choices));
}

void Rhythm::show_title() {
  performance_.reset();
  audio().play_music("rhythm.title", {.fade = Seconds(0.4)});
  show(Screen::kTitle, {{"Easy", [this] { play(Difficulty::kEasy, false); }},
                        {"Hard", [this] { play(Difficulty::kHard, false); }},
                        {"Watch", [this] { play(Difficulty::kHard, true); }},
                        {"Calibrate", [this] { calibrate(); }},
                        {"Back", [this] { stage().go_home(); }}});
}

void Rhythm::play(Difficulty difficulty, bool plays_itself) {
  difficulty_ = difficulty;
  performance_.emplace(audio(), difficulty, plays_itself);
  show(Screen::kPlaying, {});
}

Choices::Choice Rhythm::replay_choice(std::string label) {
  return {std::move(label), [this] { play(difficulty_, performance_->plays_itself()); }};
}

void Rhythm::pause() {
  performance_->pause();
  show(Screen::kPaused,
       {{"Resume", [this] { resume(); }}, replay_choice("Start again"), {"Give up", [this] { show_title(); }}});
}

void Rhythm::resume() {
  performance_->resume();
  show(Screen::kPlaying, {});
}

void Rhythm::show_results() {
  audio().play_music("rhythm.title", {.fade = Seconds(2)});
  show(Screen::kResults, {replay_choice("Play again"), {"Back", [this] { show_title(); }}});
}

void Rhythm::calibrate() {
  calibrator_.emplace(stage());
  show(Screen::kCalibration,
       {{"Back", [this] { show_title(); }}, {"Reset to 0 ms", [this] { leave_calibration(calibrator_->reset()); }}});
}

void Rhythm::tap(HostTime moment) {
  if (calibrator_->result()) return;
  calibrator_->tap(moment);
  if (!calibrator_->result()) return;
  std::vector<Choices::Choice> choices{{"Try again", [this] { calibrate(); }}, {"Back", [this] { show_title(); }}};
  if (*calibrator_->result())
    choices.insert(choices.begin(), {"Keep", [this] { leave_calibration(calibrator_->keep()); }});
  show(Screen::kCalibration, std::move(choices));
}

void Rhythm::leave_calibration(const Result<>& outcome) {
  if (!outcome) stage().tell(outcome.error().message);
  show_title();
}

bool Rhythm::handle(const Event& event) {
  const bool is_down = event.type == Event::Type::kKeyDown;
  const auto lane = static_cast<int>(std::ranges::find(kLaneKeys, event.scancode) - kLaneKeys.begin());
  if (lane < kLanes && !event.repeat) {
    if (performance_ && screen_ != Screen::kResults) performance_->key(lane, is_down, event.time);
    if (screen_ == Screen::kCalibration && is_down) tap(event.time);
    return true;
  }

  if (screen_ == Screen::kCalibration && event.key == SDLK_SPACE) {
    if (event.pressed(SDLK_SPACE)) tap(event.time);
    return true;
  }

  const bool asks_pause = event.pressed(SDLK_ESCAPE) || event.pressed(SDLK_p);
  if (screen_ == Screen::kPlaying && (asks_pause || event.type == Event::Type::kFocusLost)) {
    pause();
  } else if (screen_ == Screen::kPaused && asks_pause) {
    resume();
  } else if (screen_ != Screen::kTitle && event.pressed(SDLK_ESCAPE)) {
    show_title();
  } else {
    const std::size_t former = choices_.selected();
    const std::function<void()> action = choices_.handle(event);
    if (action || choices_.selected() != former) audio().play("rhythm.select", {.pitch = action ? 1.5F : 1});
    if (action) action();
    return false;
  }
  return true;
}

void Rhythm::update() {
  skyline_->update();
  highway_->update(screen_ == Screen::kPlaying ? performance_->update() : std::vector<Judgement>());
  if (screen_ == Screen::kPlaying && performance_->is_over()) show_results();
}

Rect Rhythm::draw_panel(const Canvas& canvas, std::string_view title, float body_height) {
  const Rect panel = Rect::around(kRhythmSize / 2, {560, 126 + body_height + choices_.height()});
  canvas.fill(panel, palette::kPanel.faded(0.96F), 18);
  canvas.outline(panel, palette::kLine, 1, 18);
  canvas.text({panel.centre().x, panel.y + 28}, title, {.size = 44, .align = Align::kCentre, .bold = true});
  choices_.draw(canvas, {panel.centre().x, panel.y + 96 + body_height});
  return {panel.x + 40, panel.y + 90, panel.width - 80, body_height};
}

void Rhythm::render(const Canvas& canvas) {
  const Rect window = canvas.bounds();
  const Canvas game = canvas.fitted(kRhythmSize);
  const float horizon = game.to_window({0, 470}).y;
  canvas.gradient({0, 0, window.width, horizon}, rgb(0x0b0d1c), rgb(0x2c1b4d));
  canvas.gradient({0, horizon, window.width, window.height - horizon}, rgb(0x151129), rgb(0x0b0d1c));
  if (screen_ != Screen::kCalibration) {
    skyline_->draw(canvas, {0, horizon * 0.45F, window.width, horizon * 0.55F}, palette::kTeal.faded(0.3F),
                   palette::kPink.faded(0.3F));
  }

  if (screen_ == Screen::kPlaying || screen_ == Screen::kPaused) {
    highway_->draw(game, *performance_);
  } else if (screen_ != Screen::kCalibration) {
    highway_->draw_road(game, audio().song_clock().time());
  }

  if (screen_ == Screen::kTitle) {
    const Rect body = draw_panel(game, song::kTitle, 70);
    const TextStyle style{.size = 20, .colour = palette::kDimText, .align = Align::kCentre};
    game.text({body.centre().x, body.y},
              fmt::format("Press {}, {}, {} and {} as the notes cross the line.", key_name(kLaneKeys[0]),
                          key_name(kLaneKeys[1]), key_name(kLaneKeys[2]), key_name(kLaneKeys[3])),
              style);
    game.text({body.centre().x, body.y + 26}, "Hold the long ones.", style);
  }
  if (screen_ == Screen::kPaused) draw_panel(game, "Paused", 0);
  if (screen_ == Screen::kResults) draw_results(game, draw_panel(game, "Results", 214), performance_->judge());
  if (screen_ == Screen::kCalibration) calibrator_->draw(game, draw_panel(game, "Calibration", 236));
}

}  // namespace sori::stage
