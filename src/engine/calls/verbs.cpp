// Engine: the verbs that take a voice, a sound, a tag or a bus.

#include <algorithm>

#include "engine/calls/admission.hpp"

namespace sori {
namespace {

Ticket order(EngineCore& core, const char* call, Order order, Seconds fade, Check values = {}) {
  if (!admit(core, call, order, fade, values)) return {};
  const EngineCore::Lock lock(core);
  if (order.verb == Verb::kStop) core.design_player.note_stop(order.target, order.at);
  return core.dispatcher.send(order);
}

}  // namespace

Ticket Engine::stop(Target target, Seconds fade, Frame at) {
  return order(*core_, "stop", {.verb = Verb::kStop, .target = target, .at = at}, fade);
}

Ticket Engine::pause(Target target, Seconds fade, Frame at) {
  return order(*core_, "pause", {.verb = Verb::kPause, .target = target, .at = at}, fade);
}

Ticket Engine::resume(Target target, Seconds fade, Frame at) {
  return order(*core_, "resume", {.verb = Verb::kResume, .target = target, .at = at}, fade);
}

Ticket Engine::seek(Target target, Seconds position, Seconds fade, Frame at) {
  return order(*core_, "seek", {.verb = Verb::kSeek, .target = target, .value = position.count(), .at = at}, fade,
               Check()(kPositionRange, position.count()));
}

Ticket Engine::mute(Target target, Seconds fade, Frame at) {
  return order(*core_, "mute", {.verb = Verb::kMute, .target = target, .at = at}, fade);
}

Ticket Engine::unmute(Target target, Seconds fade, Frame at) {
  return order(*core_, "unmute", {.verb = Verb::kUnmute, .target = target, .at = at}, fade);
}

Ticket Engine::set_volume(Target target, float volume, Seconds fade, Frame at) {
  return order(*core_, "set_volume", {.verb = Verb::kSetVolume, .target = target, .value = volume, .at = at}, fade,
               Check()(kVolumeRange, volume));
}

Ticket Engine::multiply_volume(Target target, float factor, Seconds fade, Frame at) {
  return order(*core_, "multiply_volume", {.verb = Verb::kMultiplyVolume, .target = target, .value = factor, .at = at},
               fade, Check()(kVolumeRange, factor));
}

Ticket Engine::set_pitch(Target target, float pitch, Seconds fade, Frame at) {
  return order(*core_, "set_pitch", {.verb = Verb::kSetPitch, .target = target, .value = pitch, .at = at}, fade,
               Check()(kPitchRange, pitch));
}

Ticket Engine::set_pan(Target target, float pan, Seconds fade, Frame at) {
  const float within = std::clamp(pan, -1.0F, 1.0F);
  return order(*core_, "set_pan", {.verb = Verb::kSetPan, .target = target, .value = within, .at = at}, fade,
               Check()(kPanRange, pan));
}

Ticket Engine::set_low_pass(Target target, float hz, Seconds fade, Frame at) {
  return order(*core_, "set_low_pass", {.verb = Verb::kSetLowPass, .target = target, .value = hz, .at = at}, fade,
               Check()(kFrequencyRange, hz));
}

Ticket Engine::set_high_pass(Target target, float hz, Seconds fade, Frame at) {
  return order(*core_, "set_high_pass", {.verb = Verb::kSetHighPass, .target = target, .value = hz, .at = at}, fade,
               Check()(kFrequencyRange, hz));
}

Ticket Engine::set_occlusion(Target target, float amount, Seconds fade, Frame at) {
  return order(*core_, "set_occlusion", {.verb = Verb::kSetOcclusion, .target = target, .value = amount, .at = at},
               fade, Check()(kOcclusionRange, amount));
}

Result<Ticket> Engine::set_send(Target from, Bus to, float level, Seconds fade, Frame at) {
  Order send{.verb = Verb::kSetSend, .target = from, .value = level, .at = at};
  const Check values = Check()(kSendRange, level)(kFadeRange, fade.count());
  if (!admit(*core_, "set_send", send, fade, values)) return fail(values.complaint());
  const EngineCore::Lock lock(*core_);
  Result<Ticket> ticket = core_->routing.set_send(send, to);
  if (!ticket) core_->complain("set_send: " + ticket.error().message);
  return ticket;
}

Ticket Engine::finish_loop(Target target, Frame at) {
  return order(*core_, "finish_loop", {.verb = Verb::kFinishLoop, .target = target, .at = at}, {});
}

Ticket Engine::report(Voice voice, Frame at) {
  return order(*core_, "report", {.verb = Verb::kReport, .target = voice, .at = at}, {});
}

}  // namespace sori
