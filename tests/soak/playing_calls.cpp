// Calls that start voices, change them and ask about them.
#include <algorithm>

#include "player.hpp"

namespace sori::soak {
namespace {

class Buzz final : public Generator {
 public:
  explicit Buzz(Player& p)
      : lent_(p.game.lent),
        format_{p.dice.any({8'000, 44'100, 48'000, 96'000, 0}), 1 + p.dice.whole(3) % 99},
        left_(p.dice.below(8000)),
        level_(p.dice.real(-0.2F, 0.2F)) {}

  PcmFormat format() const override { return format_; }
  std::size_t generate(std::span<float> samples) override {
    const std::size_t frames = std::min(left_, samples.size() / format_.channels);
    std::ranges::fill(samples, level_ = -level_);
    left_ -= frames;
    return frames;
  }

 private:
  std::shared_ptr<int> lent_;
  PcmFormat format_;
  std::size_t left_;
  float level_;
};

void start_queue(Player& p) {
  if (p.ledger.queue) p.ledger.queue->close();
  const auto queue = PcmQueue::make({p.dice.any({16'000, 48'000, 1}), p.dice.whole(4)}, p.time(0, 0.4F));
  if (!p.worked(queue)) return;
  p.ledger.queue = *queue;
  p.keep(p.engine.play(*queue, p.play_options()));
}

void feed_queue(Player& p) {
  if (!p.ledger.queue) return;
  if (p.dice.one_in(2)) {
    p.ledger.queue->push(std::vector<float>(p.dice.below(2000), p.dice.real(-0.2F, 0.2F)));
  } else {
    p.ledger.queue->push(std::vector<std::int16_t>(p.dice.below(2000), 3000));
  }
  p.ledger.queue->queued();
  if (p.dice.one_in(30)) p.keep(p.engine.play(*p.ledger.queue));
}

void make_batch(Player& p) {
  const Batch batch = p.engine.batch(p.when());
  p.keep(batch.ticket());
  for (int calls = p.dice.below(8); calls > 0; --calls) p.call();
}

// More than the queues have room for.
void flood(Player& p) {
  for (int calls = 0; calls < 300; ++calls) {
    p.keep(p.engine.play(p.sound(), {.volume = 0.1F, .at = p.when()}));
    p.keep(p.engine.set_volume(p.voice(), 0.5F, p.fade(), p.when()));
  }
}

void ask_about_voice(Player& p) {
  const Voice voice = p.voice();
  to_string(p.engine.state(voice));
  to_string(p.engine.fate(voice));
  Player::expect_finite(p.engine.position(voice).count(), "position");
  Player::expect_finite(p.engine.heard_position(voice).count(), "heard_position");
  Player::expect_finite(p.engine.parameter("rpm", voice), "parameter");
}

void ask_about_target(Player& p) {
  const Target target = p.any_target();
  Player::expect_finite(p.engine.volume(target), "volume");
  Player::expect_finite(p.engine.effective_volume(target), "effective_volume");
  p.engine.is_muted(target);
  p.engine.is_paused(target);
}

const char* parameter_name(Player& p) { return p.dice.any({"rpm", "depth", "unused", ""}); }

}  // namespace

std::vector<Call> playing_calls() {
  return {
      {700, [](Player& p) { p.keep(p.engine.play(p.sound(), p.play_options())); }},
      {600, [](Player& p) { p.keep(p.engine.play(p.id(), p.play_options())); }},
      {60, [](Player& p) { p.keep(p.engine.play(p.path(), p.play_options())); }},
      {30,
       [](Player& p) {
         for (const Voice voice : p.engine.play(p.tag(), p.play_options())) p.keep(voice);
       }},
      {40,
       [](Player& p) {
         p.keep(p.engine.play(p.dice.one_in(30) ? nullptr : std::make_shared<Buzz>(p), p.play_options()));
       }},
      {20, start_queue},
      {150, feed_queue},
      {250, make_batch},
      {1, flood},
      {200, [](Player& p) { p.engine.cancel(p.game.tickets.pick(p.dice)); }},
      {300, [](Player& p) { p.keep(p.engine.stop(p.target(), p.fade(), p.when())); }},
      {100, [](Player& p) { p.keep(p.engine.pause(p.ledger.paused.emplace_back(p.target()), p.fade(), p.when())); }},
      {400, [](Player& p) { p.keep(p.engine.resume(p.any_target(), p.fade(), p.when())); }},
      {200, [](Player& p) { p.keep(p.engine.seek(p.target(), p.time(-0.1F, 1.3F), p.fade(), p.when())); }},
      {60, [](Player& p) { p.keep(p.engine.mute(p.any_target(), p.fade(), p.when())); }},
      {300, [](Player& p) { p.keep(p.engine.unmute(p.any_target(), p.fade(), p.when())); }},
      {300, [](Player& p) { p.keep(p.engine.set_volume(p.any_target(), p.dice.real(0, 2), p.fade(), p.when())); }},
      {80, [](Player& p) { p.keep(p.engine.multiply_volume(p.any_target(), p.dice.real(0, 2), p.fade(), p.when())); }},
      {200, [](Player& p) { p.keep(p.engine.set_pitch(p.target(), p.pitch(), p.fade(), p.when())); }},
      {100, [](Player& p) { p.keep(p.engine.set_pan(p.any_target(), p.dice.real(-2, 2), p.fade(), p.when())); }},
      {100, [](Player& p) { p.keep(p.engine.set_low_pass(p.target(), p.dice.real(0, 3e4F), p.fade(), p.when())); }},
      {80, [](Player& p) { p.keep(p.engine.set_high_pass(p.target(), p.dice.real(0, 3e3F), p.fade(), p.when())); }},
      {80, [](Player& p) { p.keep(p.engine.set_occlusion(p.target(), p.dice.real(0, 1), p.fade(), p.when())); }},
      {150, [](Player& p) { p.keep(p.engine.finish_loop(p.target(), p.when())); }},
      {80, [](Player& p) { p.keep(p.engine.report(p.voice(), p.when())); }},
      {100, [](Player& p) { p.engine.set_parameter(parameter_name(p), p.dice.real(0, 1), p.fade(), p.when()); }},
      {100,
       [](Player& p) { p.engine.set_parameter(p.voice(), parameter_name(p), p.dice.real(0, 1), p.fade(), p.when()); }},
      {40,
       [](Player& p) {
         p.engine.set_switch("surface", p.dice.any({"grass", "stone", "lava"}), p.when());
       }},
      {300, ask_about_voice},
      {150, ask_about_target},
      {300, [](Player& p) { p.poll(); }},
      {60, [](Player& p) { Player::expect_finite(p.engine.stats().cpu_load, "stats"); }},
  };
}

}  // namespace sori::soak
