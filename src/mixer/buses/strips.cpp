#include "mixer/buses/strips.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "dsp/gains.hpp"
#include "dsp/mix.hpp"

namespace sori {
namespace {

// 160 dB above full scale. The gains from one strip to the next are bounded too, so nothing can reach infinity, and
// an effect or a meter can square what it is given.
constexpr float kLoudestBus = 1e8F;

std::span<Strip::Outflow> outflows_of(Strip& strip) { return std::span(strip.outflows).first(strip.outflow_count); }

}  // namespace

Strip::Strip(std::uint32_t its_bus, int rate) : speakers{block.data()}, decoder(rate), bus(its_bus) {
  for (std::size_t i = 0; i < field_parts.size(); ++i) field_parts[i] = {&field[i * kMaxChannels], kMaxChannels};
}

Strips::Strips(Groups& groups, Feedback& feedback, Frame declick)
    : groups_(groups), feedback_(feedback), declick_(declick) {
  strips_.reserve(kMaxStrips);
}

void Strips::add(Strip& strip) {
  strip.speakers.outputs = outputs_;
  groups_[strip.bus].strip = &strip;
  strips_.push_back(&strip);
}

void Strips::set_height(Strip& strip, int height) {
  strip.height = height;
  std::erase(strips_, &strip);
  strips_.insert(std::ranges::find_if(strips_, [&](const Strip* other) { return other->height < height; }), &strip);
}

void Strips::set_outputs(int outputs) {
  outputs_ = outputs;
  for (Strip* strip : strips_) strip->speakers = {strip->block.data(), outputs};
}

float Strips::gain_at(const Strip& strip, const Strip::Outflow& outflow, Frame frame) const {
  if (!outflow.open) return 0;
  const float level = outflow.send == kNoIndex ? 1 : groups_.send(outflow.send).level.at(frame);
  return level * groups_.gain_between(strip.bus, outflow.to != nullptr ? outflow.to->bus : kNoIndex, frame);
}

Frame Strips::corner(const Strip& strip, const Strip::Outflow& outflow) const {
  Frame next = outflow.blend_end > outflow.at ? outflow.blend_end : kNever;
  if (outflow.send != kNoIndex) next = groups_.send(outflow.send).level.corner(outflow.at, next);
  groups_.for_each_bus(strip.bus, [&](const Group& bus) {
    bus.for_each_gain([&](const Ramp& ramp) { next = ramp.corner(outflow.at, next); });
  });
  return next;
}

void Strips::advance(const Strip& strip, Strip::Outflow& outflow, Frame until) const {
  while (!outflow.flat && outflow.at < until) {
    const Frame bend = corner(strip, outflow);
    const auto first = static_cast<int>(outflow.at % kBlockFrames);
    const Frame next = std::min(bend, until);
    const auto frames = static_cast<int>(next - outflow.at);
    const float from = outflow.gain + outflow.offset;
    outflow.gain = gain_at(strip, outflow, next);
    outflow.offset *= blend_left(outflow.at, next, outflow.blend_end);
    const float slope = (outflow.gain + outflow.offset - from) / static_cast<float>(frames);
    for (int i = 0; i < frames; ++i) outflow.gains[first + i] = from + slope * static_cast<float>(i);
    outflow.flat = bend == kNever && frames == kBlockFrames;
    outflow.at = next;
  }
  outflow.at = until;
}

void Strips::advance(Frame now) {
  for (Strip* strip : strips_) {
    for (Strip::Outflow& outflow : outflows_of(*strip)) advance(*strip, outflow, now);
  }
}

void Strips::open(Strip& strip, Strip* to, std::uint32_t send, Frame now) {
  for (Strip::Outflow& outflow : outflows_of(strip)) {
    if (outflow.to != to || outflow.send != send) continue;
    outflow.open = true;
    return;
  }
  if (strip.outflow_count == static_cast<int>(strip.outflows.size())) return;
  strip.outflows[strip.outflow_count++] = {.to = to, .send = send, .open = true, .at = now};
}

void Strips::update(Frame now, bool anything_began) {
  for (Strip* strip : strips_) {
    const Group& bus = groups_[strip->bus];
    for (Strip::Outflow& outflow : outflows_of(*strip)) outflow.open = false;
    open(*strip, bus.parent != kNoIndex ? groups_.strip_for(bus.parent) : nullptr, kNoIndex, now);
    for (std::uint32_t send = bus.controls.first_send; send != kNoIndex; send = groups_.send(send).next) {
      open(*strip, groups_[groups_.send(send).to].strip, send, now);
    }
    // Nothing can click where nothing sounds, and what starts now should have the new gain from its first frame.
    const bool smooth = strip->sounded || anything_began;
    if (!smooth) strip->shown_gain = bus.bus_gain_at(now);
    for (Strip::Outflow& outflow : outflows_of(*strip)) {
      const float wanted = gain_at(*strip, outflow, now);
      outflow.flat = false;
      if (wanted == outflow.gain) continue;
      outflow.offset = smooth ? outflow.offset + outflow.gain - wanted : 0;
      outflow.gain = wanted;
      outflow.blend_end = smooth ? now + declick_ : 0;
    }
  }
}

void Strips::keep_in_range(Block& block) const {
  const float peak = peak_of(block.front().data(), outputs_ * kBlockFrames);
  if (peak <= kLoudestBus) [[likely]]
    return;
  if (!std::isfinite(peak)) {
    block = {};
    return feedback_.spoilt_blocks.add();
  }
  const float gain = kLoudestBus / peak;
  for (int c = 0; c < outputs_; ++c) fx::amplify(block[c].data(), {gain, gain}, block[c].data());
}

// Leaves the strip's sound in its block, and returns whether there is any.
bool Strips::gather(Strip& strip, Frame start) const {
  const bool in_field = strip.field_parts.front().fed;
  if (hrtf_ != nullptr && outputs_ >= 2 && (in_field || strip.decoder.is_ringing())) {
    for (Sink& part : strip.field_parts) part.feed();
    Row* const rows = strip.speakers.feed();
    strip.decoder.decode(in_field ? strip.field.data() : nullptr, *hrtf_, rows[0], rows[1]);
  }
  for (Sink& part : strip.field_parts) part.fed = false;
  const bool fed = std::exchange(strip.speakers.fed, false);
  if (fed) keep_in_range(strip.block);
  return strip.processor != nullptr ? strip.processor->process(strip.block, outputs_, start, fed) : fed;
}

void Strips::mix(Frame start, Block& out) {
  Sink output{out.data(), outputs_};
  for (Strip* strip : strips_) {
    strip->sounded = gather(*strip, start);
    for (Strip::Outflow& outflow : outflows_of(*strip)) {
      advance(*strip, outflow, start + kBlockFrames);
      if (!strip->sounded || (outflow.flat && outflow.gain == 0)) continue;
      add_scaled(strip->block.data(), outflow.gains, (outflow.to != nullptr ? outflow.to->speakers : output).feed(),
                 outputs_);
    }
    if (strip->processor != nullptr && groups_[strip->bus].parent != kNoIndex) observe(*strip, start);
    const auto spent = [](const Strip::Outflow& outflow) { return !outflow.open && outflow.flat; };
    strip->outflow_count -= static_cast<int>(std::ranges::remove_if(outflows_of(*strip), spent).size());
  }
  output.feed();
  keep_in_range(out);
}

// A meter shows the bus after its own volume and mute, whatever those above it do.
void Strips::observe(Strip& strip, Frame start) const {
  const Group& own = groups_[strip.bus];
  const float from = std::exchange(strip.shown_gain, own.bus_gain_at(start + kBlockFrames));
  if (strip.sounded && (from != 1 || strip.shown_gain != 1)) {
    for (int c = 0; c < outputs_; ++c) {
      fx::amplify(strip.block[c].data(), {from, strip.shown_gain}, strip.block[c].data());
    }
    keep_in_range(strip.block);
  }
  strip.processor->observe(strip.sounded ? &strip.block : nullptr, outputs_, start);
}

void Strips::observe_output(const Block& out, Frame start) const {
  BusProcessor* const processor = strips_.back()->processor;
  if (processor != nullptr) processor->observe(&out, outputs_, start);
}

}  // namespace sori
