#include "stage/content/generator.hpp"

namespace sori::stage {

void generate(const ContentFolder& folder) {
  synth::Track choose(0.6, 1);
  choose.add({{{1, 1, 0.1}, {2, 0.3, 0.05}}}, {.key = 74, .length = 0.4});
  folder.save("choose.wav", choose);
}

}  // namespace sori::stage
