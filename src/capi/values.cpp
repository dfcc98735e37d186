#include "capi/values.hpp"

#include <fmt/ranges.h>

#include <array>

namespace sori::capi {

static_assert(SORI_OUTPUT_NONE == to_c(Output::kNone) && SORI_OUTPUT_OFFLINE == to_c(Output::kOffline));
static_assert(SORI_LOG_WARNING == to_c(LogLevel::kWarning) && SORI_LOG_ERROR == to_c(LogLevel::kError));
static_assert(SORI_ROLLOFF_LINEAR == to_c(Rolloff::kLinear) && SORI_ROLLOFF_CURVE == to_c(Rolloff::kCurve));
static_assert(SORI_HOLD_DECODED == to_c(Hold::kDecoded) && SORI_HOLD_STREAMED == to_c(Hold::kStreamed));
static_assert(SORI_LOAD_READY == to_c(LoadState::kReady) && SORI_LOAD_FAILED == to_c(LoadState::kFailed));
static_assert(SORI_VOICE_PLAYING == to_c(VoiceState::kPlaying) && SORI_VOICE_STOPPED == to_c(VoiceState::kStopped));
static_assert(SORI_FATE_VIRTUAL == to_c(Fate::kVirtual) && SORI_FATE_UNKNOWN == to_c(Fate::kUnknown));
static_assert(SORI_NOTE_BEAT == to_c(Notification::Kind::kBeat) &&
              SORI_NOTE_ACTIVE_DEVICE_CHANGED == to_c(Notification::Kind::kActiveDeviceChanged));
static_assert(SORI_END_STOLEN == to_c(EndReason::kStolen) && SORI_END_LIMITED == to_c(EndReason::kLimited));
static_assert(SORI_NEXT_BAR == to_c(MusicPoint::kBar) && SORI_MUSIC_END == to_c(MusicPoint::kEnd));
static_assert(SORI_ROLE_CURRENT == to_c(MusicVoice::Role::kCurrent) &&
              SORI_ROLE_PUSHED == to_c(MusicVoice::Role::kPushed));

void refuse_handle(std::uint64_t handle, unsigned wanted) {
  static constexpr std::array kNames{"",           "a voice", "a sound",   "a tag",    "a bus", "an emitter",
                                     "a listener", "a zone",  "an effect", "a ticket", "a bank"};
  std::vector<const char*> names;
  for (std::size_t kind = 0; kind < kNames.size(); ++kind) {
    if ((wanted >> kind & 1) != 0) names.push_back(kNames[kind]);
  }
  const auto kind = static_cast<std::size_t>(kind_of(handle));
  const std::string got =
      kind > 0 && kind < kNames.size() ? kNames[kind] : fmt::format("{}, which is no handle", handle);
  refuse(fmt::format("it takes {}, and was given {}", fmt::join(names, " or "), got));
}

void refuse_enum(const char* name, std::int32_t value, int last) {
  refuse(fmt::format("`{}` is {}, and must be from 0 to {}", name, value, last));
}

void refuse_null_array(const char* name, std::uint64_t count) {
  refuse(fmt::format("`{}` is null, but its count is {}", name, count));
}

std::vector<std::string> as_strings(const char* name, const char* const* strings, std::uint32_t count) {
  std::vector<std::string> copies;
  for (const char* const text : as_span(name, strings, count)) copies.emplace_back(as_text(text));
  return copies;
}

}  // namespace sori::capi
