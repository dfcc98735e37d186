#include <algorithm>
#include <cmath>

#include "stage/content/generator.hpp"
#include "stage/content/instruments.hpp"
#include "stage/rhythm/song.hpp"

namespace sori::stage {
namespace {

using song::Part;
using synth::Instrument;
using synth::Track;

constexpr double kBeat = song::kBeatSeconds;
constexpr double kBar = song::kBeatsPerBar * kBeat;
// The last chord has room to ring out.
constexpr double kLength = song::kBars.size() * kBar + 2.5;

Track snare() {
  Track track(0.4, 2);
  track.add({{{1, 1, 0.04}, {1.6, 0.5, 0.03}}, 0.001, 0.05}, {.key = 55, .length = 0.15, .level = 0.45, .rise = -20});
  track.add_burst({.decay = 0.055, .level = 1.3, .from_hz = 2600, .to_hz = 4200});
  return track;
}

/// The root, third and fifth, each in the octave around middle C.
std::array<double, 3> triad(std::string_view chord) {
  const auto voiced = [&](int step) { return 57.0 + (song::semitone(chord) + step + 3) % 12; };
  std::array keys{voiced(0), voiced(chord.ends_with('m') ? 3 : 4), voiced(7)};
  std::ranges::sort(keys);
  return keys;
}

void add_harmony(Track& track, const song::Bar& bar, double at) {
  const std::array keys = triad(bar.chord);
  const double root = 33.0 + (song::semitone(bar.chord) + 3) % 12;
  const bool is_last = bar.part == Part::kEnding;
  Instrument pad = saw(3, 4, 0.06, is_last ? 2 : 0.25);
  pad.partials.push_back({1.004, 0.6, 4});
  for (int i = 0; i < 3; ++i)
    track.add(pad, {.at = at, .key = keys[i], .length = kBar - 0.1, .level = 0.055, .pan = 0.6 * (i - 1)});

  if (is_last || bar.part == Part::kIntro || bar.part == Part::kBreak) {
    track.add(saw(5, 1.5, 0.006, 0.3), {.at = at, .key = root, .length = kBar - 0.2, .level = 0.26});
  } else {
    for (int eighth = 0; eighth < 8; ++eighth) {
      const bool is_off = eighth % 2 == 1;
      const double key = root + (is_off && bar.part == Part::kChorus ? 12 : 0);
      track.add(saw(8, 0.3, 0.004, 0.04),
                {.at = at + eighth * kBeat / 2, .key = key, .length = 0.17, .level = is_off ? 0.27 : 0.17});
    }
  }
  for (int step = 0; step < 16 && !is_last; step += bar.part == Part::kChorus || bar.part == Part::kBuild ? 1 : 2) {
    track.add(saw(5, 0.09, 0.002, 0.05), {.at = at + step * kBeat / 4,
                                          .key = keys[step % 3] + (step % 8 < 4 ? 0 : 12),
                                          .length = 0.14,
                                          .level = 0.085,
                                          .pan = step % 4 < 2 ? -0.6 : 0.6});
  }
}

void add_drums(Track& track, std::size_t index) {
  static const Track low = kick();
  static const Track high = snare();
  const Part part = song::kBars[index].part;
  const double at = static_cast<double>(index) * kBar;
  if ((part == Part::kChorus && index % 2 == 0) || part == Part::kEnding) {
    for (const double side : {-0.6, 0.6}) {
      track.add_burst(
          {.at = at + (side + 0.6) / 500, .decay = 0.33, .level = 0.16, .from_hz = 7000, .to_hz = 5000, .pan = side});
    }
  }
  if (part == Part::kEnding) return track.add(low, at, 0.6F);

  const bool leads_on = part != Part::kChorus && song::kBars[index + 1].part != part;
  if (leads_on) track.add_breath(at + kBar / 2, kBar * 0.7, 0.12, 800, 6000);
  for (int step = 0; step < 16; ++step) {
    const double time = at + step * kBeat / 4;
    const bool is_sparse = part == Part::kIntro || part == Part::kBreak;
    if (step % (part == Part::kBreak ? 8 : 4) == 0) track.add(low, time, is_sparse ? 0.45F : 0.6F);
    if (leads_on && step >= 8 && (part == Part::kBuild || step % 2 == 0)) {
      track.add(high, time, 0.02F * static_cast<float>(step));
    } else if (step % 8 == 4 && !is_sparse) {
      track.add(high, time, 0.36F);
    }
    const bool is_open = step % 4 == 2 && part == Part::kChorus;
    if (step % 2 == 0 || part == Part::kChorus) {
      track.add_burst({.at = time,
                       .decay = is_open ? 0.05 : 0.014,
                       .level = step % 4 == 2 ? 0.2 : 0.09,
                       .from_hz = 9000,
                       .to_hz = 10'000,
                       .pan = 0.3});
    }
  }
}

Track band() {
  Track track(kLength, 2);
  for (std::size_t i = 0; i < song::kBars.size(); ++i) {
    add_harmony(track, song::kBars[i], static_cast<double>(i) * kBar);
    add_drums(track, i);
  }
  return track;
}

Track tune() {
  const Instrument lead{{{1, 1, 1.4},
                         {1.003, 0.35, 1.4},
                         {0.5, 0.3, 0.9},
                         {2, 0.4, 0.5},
                         {3, 0.33, 0.35},
                         {4, 0.12, 0.15},
                         {5, 0.12, 0.1}},
                        0.003,
                        0.07};
  Track track(kLength, 2);
  for (const song::TuneNote& note : song::tune()) {
    track.add(lead, {.at = note.beat * kBeat,
                     .key = 1.0 * note.key,
                     .length = note.beats * kBeat - 0.05,
                     .pan = (note.key - 78) / 50.0});
  }
  track.echo(0.75 * kBeat, 0.22F);
  return track;
}

Track title() {
  Track track(4 * kBar, 2);
  for (int i = 0; i < 4; ++i) add_harmony(track, {Part::kBreak, song::kBars[2 + i].chord}, i * kBar);
  track.echo(0.75 * kBeat, 0.3F);
  return track;
}

void save_effects(const ContentFolder& folder) {
  const Instrument block{{{1, 1, 0.02}, {2.7, 0.4, 0.008}}, 0.0005, 0.02};
  Track click(4 * 0.6, 1);
  for (int beat = 0; beat < 4; ++beat)
    click.add(block, {.at = beat * 0.6, .key = beat == 0 ? 88.0 : 81.0, .length = 0.1});
  folder.save("click.wav", click);

  Track hit(0.15, 1);
  hit.add_burst({.decay = 0.018, .from_hz = 6000, .to_hz = 8000});
  folder.save("hit.wav", hit);

  Track miss(0.2, 1);
  for (const double key : {46, 47}) miss.add(saw(6, 0.07, 0.003, 0.05), {.key = key, .length = 0.13, .rise = -40});
  folder.save("miss.wav", miss);

  const Instrument chime{{{1, 1, 0.12}, {2, 0.2, 0.06}}, 0.002, 0.15};
  Track streak(1, 2);
  double at = 0;
  for (const double key : {88, 93, 100, 105}) {
    streak.add(chime, {.at = at, .key = key, .length = 0.3, .pan = (key - 96) / 12});
    at += kBeat / 4;
  }
  folder.save("streak.wav", streak);

  Track select(0.25, 1);
  select.add(chime, {.key = 81, .length = 0.08});
  folder.save("select.wav", select);
}

// A note and a glow, in grey so that each lane can tint them.
void paint_cell(Picture& cell, int index) {
  if (index == 1) {
    return cell.shade([](Vec2 point) {
      const float near = std::max(0.0F, 1 - length({point.x / 78, point.y / 46}));
      return Colour{1, 1, 1, near * near * (3 - 2 * near)};
    });
  }
  cell.fill(shape::box(Rect::around({0, 4}, {108, 34}), 17), rgb(0x606060));
  cell.fill(shape::box(Rect::around({0, -2}, {108, 32}), 16),
            [](Vec2 point) { return blend(rgb(0xffffff), rgb(0xb4b4b4), (point.y + 18) / 32); });
  cell.fill(shape::capsule({-34, -9}, {34, -9}, 3), rgb(0xffffff));
}

}  // namespace

void generate(const ContentFolder& folder) {
  folder.save("band.ogg", band(), 0.85F);
  folder.save("tune.ogg", tune());
  folder.save("title.ogg", title());
  save_effects(folder);
  folder.save("notes.png", Picture::sheet(160, 96, 2, paint_cell));
}

}  // namespace sori::stage
