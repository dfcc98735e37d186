// The schemas against the loader. Each object that a schema defines has samples here, into which the loader is offered
// every word that it or a schema has. The keys that it takes must be the schema's, with the same limits.

#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "bank/timeline/table.hpp"
#include "replay_files.hpp"
#include "sori/builtin_effects.hpp"

namespace sori::test {
namespace {

using Json = nlohmann::json;
using KeySet = std::set<std::string>;

/// A timeline with an `@` where one more member may go.
struct SchemaSample {
  std::string text;
  /// For an effect, which of the schema's branches applies.
  std::string type;
};

std::map<std::string, std::vector<SchemaSample>> schema_samples() {
  std::map<std::string, std::vector<SchemaSample>> samples;
  const auto in_bank = [&](const char* name, std::string_view text, std::string_view type = {}) {
    samples[name].push_back({fmt::format(R"({{"cues": [], "bank": {{{}}}}})", text), std::string(type)});
  };
  const auto cue = [&](const std::string& key, std::string_view rest, std::string_view type = {}) {
    const std::string effect = fmt::format(R"({{"name": "e", "type": "{}"{}}})", type.empty() ? "delay" : type,
                                           type == "convolution" ? R"(, "file": "a.wav")" : "");
    samples["cue_" + key].push_back({fmt::format(R"({{"cues": [{{"play": "s", "as": "v"}}, {{@"{}": {}}}], "bank": {{
        "buses": {{"b": {{"effects": {}}}}}, "scenes": {{"x": {{}}}}, "snapshots": {{"x": {{"buses": {{}}}}}},
        "sounds": {{"s": {{"file": "a.wav", "tags": "t", "curves": {{"p": {{}}}}}}}}}}}})",
                                                 key, rest, effect),
                                     std::string(type)});
  };
  samples["timeline"] = {{R"({@"cues": []})"}};
  samples["engine"] = {{R"({"cues": [], "engine": {@"hrtf": false}})"}};
  samples["space"] = {{R"({"cues": [], "engine": {"space": {@"left_handed": false}}})"}};
  in_bank("bank", R"(@"sounds": {})");
  in_bank("bus", R"("buses": {"b": {@"parent": "sfx"}})");
  in_bank("duck", R"("buses": {"b": {"duck": {@"by": "sfx"}}})");
  for (const char* content :
       {R"("file": "a.wav")", R"("files": ["a.wav"])", R"("switch": "w", "cases": {"c": "a.wav"})"}) {
    in_bank("sound", fmt::format(R"("sounds": {{"s": {{@{}}}}})", content));
    in_bank("layer", fmt::format(R"("sounds": {{"s": {{"layers": [{{@{}}}]}}}})", content));
  }
  in_bank("listed_sound", R"("sfxList": [{@"id": "s", "clipName": "a.wav"}])");
  in_bank("curves", R"("sounds": {"s": {"file": "a.wav", "curves": {"p": {@"sends": {}}}}})");
  in_bank("tempo_change", R"("sounds": {"s": {"file": "a.wav", "bpm": 90, "tempo_changes": [{@"beat": 4}]}})");
  in_bank("zone", R"("zones": {"z": {@"bus": "ui", "size": [1, 1, 1]}})");
  in_bank("playlist", R"("sounds": {"s": {"file": "a.wav"}}, "playlists": {"p": {@"sounds": ["s"]}})");
  in_bank("snapshot", R"("snapshots": {"x": {@"buses": {}}})");
  in_bank("snapshot_bus", R"("snapshots": {"x": {"buses": {"ui": {@"volume": 1}}}})");
  in_bank("scene", R"("scenes": {"x": {@"music": null}})");
  for (const EffectType& type : effect_types()) {
    const std::string keys = fmt::format(R"("type": "{}"{})", type.name, type.needs_file ? R"(, "file": "a.wav")" : "");
    in_bank("any_effect", fmt::format(R"("buses": {{"b": {{"effects": {{@{}}}}}}})", keys), type.name);
    in_bank("effect_values",
            fmt::format(R"("buses": {{"b": {{"effects": {{"name": "e", {}}}}}}},
        "snapshots": {{"x": {{"buses": {{"b": {{"effects": {{"e": {{@"bypass": true}}}}}}}}}}}})",
                        keys),
            type.name);
    cue("set_effect", R"("b/e", "bypass": true)", type.name);
  }
  cue("add_effect", R"("ui", "type": "delay")", "delay");
  cue("remove_effect", R"("b/e")");
  for (const char* key : {"play", "load", "unload", "music", "push_music", "stinger"}) cue(key, R"("s")");
  for (const char* key : {"stop", "pause", "resume", "finish_loop", "report"}) cue(key, R"("v")");
  for (const char* key : {"add", "remove"}) cue(key, R"("s", "tag": "t")");
  for (const char* key : {"pop_music", "stop_music"}) cue(key, "true");
  for (const char* key : {"scene", "snapshot", "stop_snapshot"}) cue(key, R"("x")");
  cue("set", R"("v", "mute": true)");
  cue("set", R"("parameter:p", "value": 1)");
  cue("seek", R"("v", "to": 0)");
  cue("clear", R"("t")");
  return samples;
}

class Schema : public testing::Test {
 protected:
  Schema() {
    for (const char* name : {"bank", "timeline"}) {
      definitions.update(
          Json::parse(bytes_of(fmt::format("{}/schema/{}.schema.json", SORI_SOURCE_DIR, name)))["$defs"]);
    }
  }

  // Those of the definitions that it includes too.
  void gather(const std::string& name, const std::string& type, std::map<std::string, Json>& properties) {
    reached.insert(name);
    const Json& definition = definitions.at(name);
    for (const auto& [key, property] : definition.at("properties").items()) properties[key] = property;
    for (const Json& part : definition.value("allOf", Json::array())) {
      if (part.contains("if") && part["if"]["properties"]["type"]["const"] != type) continue;
      const std::string reference = part.value("then", part)["$ref"];
      gather(reference.substr(reference.rfind('/') + 1), type, properties);
    }
  }

  static std::string complaints(const SchemaSample& sample, const std::string& member) {
    struct AnyFile : FileSystem {
      Result<std::unique_ptr<Reader>> open(std::string_view) override {
        return memory_reader(std::as_bytes(std::span(text)));
      }
      std::string text;
    } files;
    files.text = sample.text;
    files.text.replace(files.text.find('@'), 1, member.empty() ? "" : member + ", ");
    return message_of(read_timeline_table("t.json", files));
  }

  static bool loader_takes(const SchemaSample& sample, const std::string& key) {
    const std::string said = complaints(sample, fmt::format(R"("{}": null)", key));
    const auto says = [&](const std::string& words) { return said.find(words) != std::string::npos; };
    // No complaint at all is for a recording, which has keys of its own.
    if (said.empty()) return key != "recording";
    return !says(fmt::format(R"(unknown key "{}")", key)) && !says("a cue does one thing") && !says("not on a cue");
  }

  KeySet words() const {
    KeySet found;
    std::string text = definitions.dump();
    for (const auto& file : std::filesystem::recursive_directory_iterator(SORI_SOURCE_DIR "/src/bank"))
      if (file.is_regular_file()) text += bytes_of(file.path().string());
    for (std::size_t start = 0; (start = text.find('"', start)) != std::string::npos;) {
      const std::size_t end =
          text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$", ++start);
      if (end > start && end < text.size() && text[end] == '"') found.insert(text.substr(start, end - start));
    }
    for (const EffectType& type : effect_types()) {
      for (const Parameter& parameter : type.parameters) found.emplace(parameter.name);
    }
    return found;
  }

  Json definitions = Json::object();
  KeySet reached;
};

TEST_F(Schema, HasExactlyTheKeysThatTheLoaderTakes) {
  const KeySet offered = words();
  for (const auto& [name, samples] : schema_samples()) {
    KeySet taken;
    std::map<std::string, Json> properties;
    const auto compare = [&, &name = name] {
      for (const auto& [key, property] : std::exchange(properties, {})) {
        EXPECT_EQ(taken.erase(key), 1) << "the loader lacks " << key << " in " << name;
      }
      EXPECT_THAT(std::exchange(taken, {}), testing::IsEmpty()) << "the schema lacks these in " << name;
    };
    for (const SchemaSample& sample : samples) {
      ASSERT_EQ(complaints(sample, ""), "") << sample.text;
      gather(name, sample.type, properties);
      for (const std::string& key : offered) {
        if (loader_takes(sample, key)) taken.insert(key);
      }
      if (name == "any_effect") compare();
    }
    compare();
  }
  for (const auto& [name, definition] : definitions.items()) {
    EXPECT_TRUE(reached.contains(name) || !definition.contains("properties")) << name << " needs a sample";
  }
}

TEST_F(Schema, HasEveryKindOfCue) {
  const std::string listed = complaints({R"({"cues": [{@}]})"}, "");
  const Json& kinds = definitions["any_cue"]["dependentSchemas"];
  EXPECT_EQ(std::ranges::count(listed, '"'), 2 * kinds.size()) << listed;
  for (const auto& [key, kind] : kinds.items()) EXPECT_THAT(listed, testing::HasSubstr('"' + key + '"'));
}

TEST_F(Schema, HasTheLoadersLimitsAndWords) {
  using testing::HasSubstr;
  for (const auto& [name, samples] : schema_samples()) {
    for (const SchemaSample& sample : samples) {
      std::map<std::string, Json> properties;
      gather(name, sample.type, properties);
      for (const auto& [key, property] : properties) {
        if (!loader_takes(sample, key)) continue;
        const std::string tempo = key == "beats_per_bar" || key == "first_beat" ? R"("bpm": 90, )" : "";
        const auto said = [&, &key = key](const Json& value) {
          return complaints(sample, fmt::format(R"({}"{}": {})", tempo, key, value.dump()));
        };
        SCOPED_TRACE(fmt::format("{} in {}", key, name));
        if (property.contains("maximum")) {
          const double low = property["minimum"];
          const double high = property["maximum"];
          EXPECT_THAT(said(1e30), HasSubstr(fmt::format("it must be from {} to {}", low, high)));
        }
        if (!property.contains("enum") || key == "type" || key == "preset") continue;
        std::string words;
        for (const Json& word : property["enum"]) words += (words.empty() ? "" : ", ") + word.dump();
        EXPECT_THAT(said("?") + '\n', HasSubstr("is not one of " + words + '\n'));
      }
    }
  }
}

}  // namespace
}  // namespace sori::test
