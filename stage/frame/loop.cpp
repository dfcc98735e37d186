#include "stage/frame/loop.hpp"

#include "stage/frame/pacer.hpp"

namespace sori::stage {

void run(Stage& stage, Display& display) {
  Pacer pacer(stage.now());
  while (true) {
    // Spare time is spent waiting for input, so a key is stamped and can sound the moment that it is pressed.
    while (const std::optional<Event> event = display.next_event(pacer.next())) stage.handle(*event);
    const int updates = pacer.take_due(stage.now());
    for (int i = 0; i < updates; ++i) stage.update();
    if (stage.has_quit()) return;
    if (updates > 0) display.show(stage.render(display.size()), stage.entry().title);
  }
}

}  // namespace sori::stage
