// Has what is playing follow an edit of its sound. A range counts as its middle, so a voice keeps its place in one.

#include <algorithm>

#include "engine/core.hpp"
#include "engine/design/player.hpp"

namespace sori {
namespace {

double middle_of(RandomRange span) { return (span.low + span.high) / 2; }

// What a layer is played with, but for the sound's own volume, which its verbs hold.
ChosenLayer typical_layer(const Design& design, const SoundSettings& settings, int number) {
  const DesignNode& node = design.nodes[number];
  const ChosenLayer own{{.pitch = settings.pitch,
                         .pan = node.pan ? 0 : settings.pan,
                         .low_pass = settings.low_pass,
                         .high_pass = settings.high_pass}};
  ChosenLayer layer = number == 0 ? own : typical_layer(design, settings, node.parent);
  for_each_number(node, [&](LayerNumber own_number) { layer.take(own_number.key, middle_of(own_number.span)); });
  if (number == 0) layer.values.volume = 1;
  return layer;
}

double typical_volume(const Design& design, const SoundSettings& settings) {
  return settings.volume * middle_of(design.nodes.front().volume.value_or(RandomRange{1, 1}));
}

// The node of the edited design that plays the same file, or else the one in the same place. -1 if there is none.
int counterpart_of(const Design& old, int number, const Design& design) {
  const auto is_file = [](const Design& in, int node) {
    return node >= 0 && node < std::ssize(in.nodes) && in.nodes[node].kind == DesignNode::Kind::kFile;
  };
  if (!is_file(old, number)) return -1;
  const int file = old.nodes[number].file;
  const bool same_place = is_file(design, number) && design.nodes.size() == old.nodes.size();
  if (same_place && design.files[design.nodes[number].file] == old.files[file]) return number;
  for (int node = 0; node < std::ssize(design.nodes); ++node) {
    if (!is_file(design, node)) continue;
    // The first file is the sound's own, and its voices cross over to whatever that has become.
    const int other = design.nodes[node].file;
    if (file == 0 ? other == 0 : design.files[other] == old.files[file]) return node;
  }
  return same_place ? number : -1;
}

}  // namespace

void DesignPlayer::follow_edit(const SoundRecord& sound, const Design& old, const SoundSettings& old_settings) {
  const Design& design = *sound.chooser->design;
  const double before = typical_volume(old, old_settings);
  const double after = typical_volume(design, sound.settings);
  const Dispatcher::Burst burst(core_.dispatcher);
  for (const Voice voice : core_.voices.all()) {
    if (core_.voices[voice.index].family.sound != sound.handle.index || find(voice) == nullptr) continue;
    Layer& layer = layers_[voice.index];
    if (layer.lead == voice && after != before) {
      core_.dispatcher.send({.verb = before > 0 ? Verb::kMultiplyVolume : Verb::kSetVolume,
                             .target = voice,
                             .value = std::min<double>(before > 0 ? after / before : after, kMaxVolume)});
    }
    const int was = std::exchange(layer.node, counterpart_of(old, layer.node, design));
    if (layer.node < 0) continue;
    sound.chooser->prepare(parameters_);
    retune(layer, typical_layer(old, old_settings, was), typical_layer(design, sound.settings, layer.node),
           sound.chooser->curves_of(layer.node));
  }
}

void DesignPlayer::retune(const Layer& layer, const ChosenLayer& typical, const ChosenLayer& edited,
                          LayerCurves* curves) {
  const LayerValues& before = typical.values;
  const LayerValues& after = edited.values;
  LayerValues& values = edited_.try_emplace(layer.voice.index, layer.values).first->second;
  const auto scaled = [](float value, float from, float to, float most) {
    return from > 0 ? static_cast<float>(std::min<double>(static_cast<double>(value) * to / from, most)) : to;
  };
  values.volume = scaled(values.volume, before.volume, after.volume, kMaxVolume);
  values.pitch = scaled(values.pitch, before.pitch, after.pitch, kMaxLayerPitch);
  values.low_pass = after.low_pass != before.low_pass ? after.low_pass : -1;
  values.high_pass = after.high_pass != before.high_pass ? after.high_pass : -1;
  values.curves = curves;
  if (curves != nullptr && !curves->sends.empty()) core_.mixer.grow_curve_sends(layer.voice.index + 1);
  core_.dispatcher.send_urgent({.order = {.verb = Verb::kEditLayer, .target = layer.voice}, .layer = values});
  if (after.pan == before.pan) return;
  core_.dispatcher.send({.verb = Verb::kSetPan,
                         .target = layer.voice,
                         .value = std::clamp(after.pan - values.pan, -1.0F, 1.0F),
                         .other = kOneLayer});
}

}  // namespace sori
