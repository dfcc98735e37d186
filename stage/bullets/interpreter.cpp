#include "stage/bullets/interpreter.hpp"

#include <bulletml/bulletmlrunnerimpl.h>
#include <fmt/core.h>

#include <cmath>

#include "stage/bullets/bullet_field.hpp"
#include "stage/units/route.hpp"

namespace sori::stage {

/// One bullet's place in its actions. The library's BulletMLRunner wraps these, but hides which <bullet> is being
/// fired, and cannot be stopped in mid-frame.
class Script final : public BulletMLRunnerImpl {
 public:
  using BulletMLRunnerImpl::BulletMLRunnerImpl;
  // The library leaks the record of each <repeat> that is still running.
  ~Script() override {
    for (; !repeatStack_.empty(); repeatStack_.pop()) delete repeatStack_.top();
  }

  const ProgramNode* node() const { return static_cast<const ProgramNode*>(act_); }
  std::size_t open_references() const { return refStack_.size(); }
  int reference_line() const { return static_cast<const ProgramNode*>(refStack_.top().first)->line; }
  void stop() { end_ = true; }
};

namespace {

// A runner starts the top actions of the program that it is given, and here those are started one by one.
Program* idle_program() {
  static Program idle;
  return &idle;
}

}  // namespace

Interpreter::Interpreter(std::uint32_t seed) : Supervisor(idle_program()), random_(seed) {}

std::vector<std::shared_ptr<Script>> Interpreter::start(const Barrage& barrage) {
  std::vector<std::shared_ptr<Script>> scripts;
  for (BulletMLNode* top : barrage.program->getTopActions()) {
    // A script deletes the state that it is made from.
    scripts.push_back(std::make_shared<Script>(new BulletMLState(barrage.program.get(), {top}, {}), this));
  }
  return scripts;
}

bool Interpreter::run(Script& script, Bullet& bullet) {
  if (halted_.contains(bullet.barrage)) return false;
  script_ = &script;
  bullet_ = &bullet;
  // Steering may have left any number here, and the library would never get an infinite one into range.
  doChangeDirection(bullet.direction);
  script.run();

  open_references_ += script.open_references();
  if (open_references_ > kMaxOpenReferences) {
    halt(script.reference_line(), fmt::format("over {} references are open; use <repeat> for an action that refers to "
                                              "itself without end",
                                              kMaxOpenReferences));
  }
  return !script.isEnd();
}

void Interpreter::next_frame() {
  steps_ = 0;
  open_references_ = 0;
}

double Interpreter::vet(double value, int line, int steps) {
  steps_ += steps;
  if (steps_ > kMaxStepsPerFrame) {
    halt(line, fmt::format("one frame takes over {} steps; a <repeat>, or an action that refers to itself, needs a "
                           "<wait> of 1 or more",
                           kMaxStepsPerFrame));
  } else if (!std::isfinite(value)) {
    halt(line, "the formula divides by zero or overflows");
  } else if (std::abs(value) > kMaxFormulaValue) {
    halt(line, fmt::format("the formula gives {}, and the limit is {:.0f}", value, kMaxFormulaValue));
  }
  return script_->isEnd() ? 0 : value;
}

// An exception would leak what the library is holding, so the script is told that it has ended.
void Interpreter::halt(int line, std::string_view cause) {
  script_->stop();
  // Other files start afresh, or the next of them would be blamed too.
  next_frame();
  if (!halted_.insert(bullet_->barrage).second) return;
  faults.push_back({fmt::format("{}:{}: {}", bullet_->barrage->path, line, cause)});
  std::erase_if(fired, [&](const Bullet& bullet) { return bullet.barrage == bullet_->barrage; });
}

double Interpreter::getAimDirection() { return heading_between(bullet_->place, target).degrees; }

// The standard fixes mt19937's numbers, but not what its distributions make of them.
double Interpreter::getRand() { return std::ldexp(static_cast<double>(random_()), -32); }

void Interpreter::createBullet(BulletMLState* state, double direction, double speed) {
  std::unique_ptr<BulletMLState> actions(state);
  if (script_->isEnd() || fired.size() == kMaxBullets) return;
  const BulletKind& kind = bullet_->barrage->kinds[script_->node()->kind];
  fired.push_back({.place = bullet_->place,
                   .direction = static_cast<float>(direction),
                   .speed = static_cast<float>(speed),
                   .durability = kind.durability,
                   .rank = bullet_->rank,
                   .barrage = bullet_->barrage,
                   .kind = &kind,
                   .script = actions ? std::make_shared<Script>(actions.release(), this) : nullptr});
}

void Interpreter::doChangeDirection(double direction) {
  if (direction < 0 || direction >= 360) direction = std::fmod(std::fmod(direction, 360) + 360, 360);
  bullet_->direction = static_cast<float>(direction);
}

}  // namespace sori::stage
