#include "bank/timeline/parameter_cues.hpp"

#include <fmt/core.h>

#include "bank/design/curve_reader.hpp"
#include "sori/voice.hpp"

namespace sori {
namespace {

constexpr std::string_view kParameterPrefix = "parameter:";
constexpr std::string_view kSwitchPrefix = "switch:";

void check_switch(JsonValue subject, JsonValue value, const NamedValue& set, const BankTable& bank) {
  const Problems& problems = subject.problems();
  const auto cases = bank.switches.find(set.name);
  if (cases == bank.switches.end()) {
    const auto name_of = [](const auto& known) -> std::string_view { return known.first; };
    subject.problem(fmt::format("no sound has a switch named {}{}", quote(set.name),
                                problems.suggestion(set.name, bank.switches, name_of)));
  } else if (!set.word.empty() && !cases->second.find(set.word)) {
    value.problem(fmt::format("no sound has a case named {} for the switch {}{}", quote(set.word), quote(set.name),
                              cases->second.suggestion(set.word, problems)));
  }
}

}  // namespace

bool names_parameter(JsonValue subject) {
  Problems ignored;
  const std::string_view text = JsonValue(subject.place(), ignored).text().value_or("");
  return text.starts_with(kParameterPrefix) || text.starts_with(kSwitchPrefix);
}

JsonValue read_parameter_cue(JsonValue subject, JsonFields& fields, Cue& cue, TimelineTable& table) {
  const std::string_view text = subject.text().value_or("");
  const JsonValue value = fields.required("value");
  cue.detail = static_cast<int>(table.named_values.size());
  NamedValue& set = table.named_values.emplace_back(NamedValue{text.substr(text.find(':') + 1)});
  cue.verb = Cue::Verb::kSetNamedValue;
  if (text.starts_with(kSwitchPrefix) || (value.is(JsonType::kText) && table.bank.switches.contains(set.name))) {
    set.word = value.text().value_or("");
    check_switch(subject, value, set, table.bank);
    return {};
  }

  const NameTable& names = table.bank.parameter_names;
  if (!names.find(set.name)) {
    subject.problem(fmt::format("no sound has a curve for the parameter {}{}", quote(set.name),
                                names.suggestion(set.name, subject.problems())));
  }
  cue.value = value.number(-kMaxParameter, kMaxParameter).value_or(0);
  cue.fade = fields["fade"].number(0, kMaxFade.count()).value_or(0);
  const JsonValue voice = fields["voice"];
  if (voice) cue.verb = Cue::Verb::kSetVoiceParameter;
  return voice;
}

}  // namespace sori
