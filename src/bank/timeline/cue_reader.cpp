#include "bank/timeline/cue_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "bank/routing/keys.hpp"
#include "bank/score/keys.hpp"
#include "bank/timeline/cue_subjects.hpp"
#include "bank/timeline/effect_cues.hpp"
#include "bank/timeline/parameter_cues.hpp"
#include "sori/voice.hpp"

namespace sori {
namespace {

using CueVerb = Cue::Verb;

class CueReader {
 public:
  CueReader(TimelineTable& table, BankReader& bank, SourceFiles& files)
      : table_(table), bank_(bank), subjects_(table, bank, files), effects_(table, bank, files) {}

  void read(JsonValue list) {
    for (const JsonValue cue : list.items()) read_cue(cue);
    effects_.read_gathered();
    // Cues come in any order, so names and tags can be looked up only now, and files of verbs only after those of
    // plays.
    std::vector<std::optional<Cue::Subject>> singles;
    singles.reserve(drafts_.size());
    for (const Draft& draft : drafts_) {
      singles.push_back(draft.lookup != nullptr ? (subjects_.*draft.lookup)(draft.subject) : std::nullopt);
    }
    std::vector<Cue::Subject> targets;
    for (std::size_t i = 0; i < drafts_.size(); ++i) {
      const Draft& draft = drafts_[i];
      if (draft.cue.verb == CueVerb::kEffect || draft.cue.verb == CueVerb::kSetNamedValue ||
          draft.cue.verb == CueVerb::kMusic) {
        targets.assign(1, {});
      } else if (draft.lookup != nullptr) {
        targets.assign(singles[i] ? 1 : 0, singles[i].value_or(Cue::Subject{}));
      } else if (i == 0 || draft.cue.place.node != drafts_[i - 1].cue.place.node) {
        targets = subjects_.targets(draft.subject);
      }
      if (table_.cues.size() + targets.size() > kMaxJsonValues) {
        return draft.subject.problem(fmt::format("the cues make more than the limit of {} calls", kMaxJsonValues));
      }
      for (const Cue::Subject target : targets) {
        table_.cues.emplace_back(draft.cue).subject = target;
        check_fit(table_.cues.back(), draft.subject);
      }
    }
  }

 private:
  /// How to find a cue's subject. Null is for the verbs, which take any target.
  using Lookup = std::optional<Cue::Subject> (CueSubjects::*)(JsonValue);

  struct Draft {
    Cue cue;
    JsonValue subject;
    Lookup lookup;
  };

  /// A kind of cue: the key that marks it, and what reads its other keys into the last draft.
  struct Kind {
    std::string_view key;
    CueVerb verb;
    Lookup lookup;
    void (CueReader::*read_keys)(JsonFields&);
  };

  static std::span<const Kind> kinds() {
    static constexpr auto kKinds = std::to_array<Kind>({
        {"play", CueVerb::kPlay, &CueSubjects::source, &CueReader::read_play},
        {"set", CueVerb::kSetVolume, nullptr, &CueReader::read_set},
        {"stop", CueVerb::kStop, nullptr, &CueReader::read_fade},
        {"pause", CueVerb::kPause, nullptr, &CueReader::read_fade},
        {"resume", CueVerb::kResume, nullptr, &CueReader::read_fade},
        {"seek", CueVerb::kSeek, nullptr, &CueReader::read_seek},
        {"finish_loop", CueVerb::kFinishLoop, nullptr, nullptr},
        {"report", CueVerb::kReport, &CueSubjects::voice, nullptr},
        {"load", CueVerb::kLoad, &CueSubjects::source, nullptr},
        {"unload", CueVerb::kUnload, &CueSubjects::source, nullptr},
        {"add", CueVerb::kAddToTag, &CueSubjects::sound, &CueReader::read_tag},
        {"remove", CueVerb::kRemoveFromTag, &CueSubjects::sound, &CueReader::read_tag},
        {"clear", CueVerb::kClearTag, &CueSubjects::tag, nullptr},
        {"music", CueVerb::kMusic, nullptr, &CueReader::read_music<MusicCue::Verb::kPlay>},
        {"push_music", CueVerb::kMusic, nullptr, &CueReader::read_music<MusicCue::Verb::kPush>},
        {"pop_music", CueVerb::kMusic, nullptr, &CueReader::read_music<MusicCue::Verb::kPop>},
        {"stop_music", CueVerb::kMusic, nullptr, &CueReader::read_music<MusicCue::Verb::kStop>},
        {"stinger", CueVerb::kMusic, nullptr, &CueReader::read_music<MusicCue::Verb::kStinger>},
        {"scene", CueVerb::kMusic, nullptr, &CueReader::read_music<MusicCue::Verb::kScene>},
        {"snapshot", CueVerb::kMusic, nullptr, &CueReader::read_music<MusicCue::Verb::kStartSnapshot>},
        {"stop_snapshot", CueVerb::kMusic, nullptr, &CueReader::read_music<MusicCue::Verb::kStopSnapshot>},
        {"add_effect", CueVerb::kEffect, nullptr, &CueReader::read_effect_cue<EffectCue::Verb::kAdd>},
        {"set_effect", CueVerb::kEffect, nullptr, &CueReader::read_effect_cue<EffectCue::Verb::kSet>},
        {"remove_effect", CueVerb::kEffect, nullptr, &CueReader::read_effect_cue<EffectCue::Verb::kRemove>},
    });
    return kKinds;
  }

  void read_cue(JsonValue cue) {
    JsonFields fields(cue);
    if (!cue.is(JsonType::kObject)) return;
    const double at = fields["at"].number(0, kMaxTimelineSeconds).value_or(0);

    const Kind* found = nullptr;
    for (const Kind& kind : kinds()) {
      const JsonValue subject = fields[kind.key];
      if (!subject) continue;
      if (found != nullptr) {
        subject.problem(fmt::format(R"(a cue does one thing, and this one has "{}" too)", found->key));
        continue;
      }
      found = &kind;
      drafts_.push_back({{.at = at, .verb = kind.verb, .place = subject.place()}, subject, kind.lookup});
    }
    if (found == nullptr) return refuse_idle_cue(cue);
    if (found->read_keys != nullptr) (this->*found->read_keys)(fields);
    fields.finish(fmt::format(R"(a "{}" cue)", found->key));
  }

  static void refuse_idle_cue(JsonValue cue) {
    for (const JsonValue member : cue.members()) {
      const std::string hint = cue.problems().suggestion(member.key(), kinds(), &Kind::key);
      if (!hint.empty()) return member.problem(fmt::format("unknown key {} in a cue{}", quote(member.key()), hint));
    }
    std::string keys;
    for (const Kind& kind : kinds()) keys += fmt::format(R"({}"{}")", keys.empty() ? "" : ", ", kind.key);
    cue.problem("the cue does nothing; it needs one of " + keys);
  }

  static void check_fit(const Cue& cue, JsonValue subject) {
    using enum Cue::Subject::Kind;
    const Cue::Subject::Kind kind = cue.subject.kind;
    if (cue.moves()) {
      if (kind != kName && kind != kEmitter && kind != kListener)
        subject.problem("only a voice, an emitter or a listener has a position");
    } else if (kind == kListener) {
      subject.problem(R"(a listener takes only "set" with "position", "teleport", "velocity" or "direction")");
    } else if ((kind == kOutput) != (cue.verb == CueVerb::kSetHrtf || cue.verb == CueVerb::kSetSpeakers)) {
      subject.problem(R"("hrtf" and "speakers" are set on "output", and nothing else is)");
    }
  }

  Cue& current() { return drafts_.back().cue; }

  void read_play(JsonFields& fields) {
    current().detail = static_cast<int>(table_.plays.size());
    table_.plays.push_back({bank_.read_play_keys(fields), subjects_.add_voice_name(fields["as"]),
                            subjects_.add_emitter(fields["emitter"])});
    if (const JsonValue gain = fields["overlap_gain"]) gain.problem("this is set on a sound of the bank, not on a cue");
  }

  void read_fade(JsonFields& fields) {
    current().fade = fields["fade"].number(0, kMaxFade.count()).value_or(kDeclick.count());
  }

  void read_seek(JsonFields& fields) {
    read_fade(fields);
    current().value = fields.required("to").number(0, kMaxFileSeconds).value_or(0);
  }

  void read_tag(JsonFields& fields) { current().detail = subjects_.add_tag(fields.required("tag")).value_or(0); }

  template <MusicCue::Verb kVerb>
  void read_music(JsonFields& fields) {
    current().detail = static_cast<int>(table_.music_cues.size());
    table_.music_cues.push_back(read_music_cue(kVerb, drafts_.back().subject, fields, table_, bank_, subjects_));
  }

  template <EffectCue::Verb kVerb>
  void read_effect_cue(JsonFields& fields) {
    read_fade(fields);
    current().detail = effects_.gather(kVerb, current().at, drafts_.back().subject, fields);
  }

  void read_set(JsonFields& fields) {
    if (Draft& draft = drafts_.back(); names_parameter(draft.subject)) {
      draft.subject = read_parameter_cue(draft.subject, fields, draft.cue, table_);
      draft.lookup = &CueSubjects::voice;
      return;
    }
    read_fade(fields);
    const Draft common = drafts_.back();
    const std::size_t problems_before = common.subject.problems().count();
    int changes = 0;
    const auto change = [&](CueVerb verb, std::optional<double> value) {
      if (!value) return;
      if (changes++ > 0) drafts_.push_back(common);
      current().verb = verb;
      current().value = *value;
    };
    change(CueVerb::kSetVolume, fields["volume"].number(0, kMaxVolume));
    change(CueVerb::kMultiplyVolume, fields["multiply"].number(0, kMaxVolume));
    change(CueVerb::kSetPitch, fields["pitch"].number(kMinPitch, kMaxPitch));
    change(CueVerb::kSetPan, fields["pan"].number(-1, 1));
    if (const auto mute = fields["mute"].boolean()) change(*mute ? CueVerb::kMute : CueVerb::kUnmute, 0);
    for (const SendEntry& send : read_sends(fields["sends"], bank_)) {
      change(CueVerb::kSetSend, send.level);
      current().detail = send.bus;
    }
    change(CueVerb::kSetLowPass, read_frequency(fields["low_pass"]));
    change(CueVerb::kSetHighPass, read_frequency(fields["high_pass"]));
    change(CueVerb::kSetOcclusion, fields["occlusion"].number(0, 1));
    const auto move = [&](CueVerb verb, std::string_view key) {
      const auto vector = read_vector(fields[key]);
      if (!vector) return;
      change(verb, 0);
      current().detail = static_cast<int>(table_.vectors.size());
      table_.vectors.push_back(*vector);
    };
    move(CueVerb::kTeleport, "teleport");
    move(CueVerb::kSetPosition, "position");
    move(CueVerb::kSetVelocity, "velocity");
    move(CueVerb::kSetDirection, "direction");
    const JsonValue up = fields["up"];
    if (current().verb == CueVerb::kSetDirection) {
      table_.vectors.push_back(read_vector(up).value_or(Vec3{0, 1, 0}));
    } else if (up) {
      up.problem(R"(it goes with a "direction")");
    }
    change(CueVerb::kSetHrtf, fields["hrtf"].boolean());
    if (const auto speakers = read_speakers(fields["speakers"]))
      change(CueVerb::kSetSpeakers, static_cast<int>(*speakers));
    fields.finish(R"(a "set" cue)");
    if (changes == 0 && common.subject.problems().count() == problems_before) {
      common.subject.problem(R"(it sets nothing; give a key such as "volume", "pitch", "pan", "mute" or "position")");
    }
  }

  TimelineTable& table_;
  BankReader& bank_;
  CueSubjects subjects_;
  EffectCueReader effects_;
  std::vector<Draft> drafts_;
};

}  // namespace

void read_cues(JsonValue list, TimelineTable& table, BankReader& bank, SourceFiles& files) {
  CueReader(table, bank, files).read(list);
}

}  // namespace sori
