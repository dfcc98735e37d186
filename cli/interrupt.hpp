#pragma once

namespace sori::cli {

/// From now on the first Ctrl-C or termination request only sets interrupted(), so that a command can end tidily.
/// Another, two seconds later, ends the program at once.
void catch_interrupts();

bool interrupted();

}  // namespace sori::cli
