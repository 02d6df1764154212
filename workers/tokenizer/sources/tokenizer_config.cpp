#include "tokenizer/sources/tokenizer_config.h"

#include <algorithm>
#include <map>
#include <set>

namespace corpusmill {

Json read_tokenizer_config(const fs::path& folder) {
  Json config = Json::object();
  for (const char* name : {"tokenizer_config.json", "special_tokens_map.json"}) {
    if (fs::exists(folder / name)) config.update(read_user_json(folder / name));
  }
  if (fs::exists(folder / "added_tokens.json") && !config.contains("added_tokens_decoder")) {
    const Json added = read_user_json(folder / "added_tokens.json");
    for (const auto& [token, id] : added.items()) {
      config["added_tokens_decoder"][id.dump()] = {{"content", token}, {"special", false}, {"normalized", true}};
    }
  }
  return config;
}

Json special_token(const Json& token) {
  Json entry = {{"id", nullptr},   {"single_word", false}, {"lstrip", false},
                {"rstrip", false}, {"normalized", false},  {"special", true}};
  entry.update(token.is_string() ? Json{{"content", token}} : token);
  entry.erase("__type");
  // Any other type is refused now, and not when a task loads the result.
  for (const char* flag : {"single_word", "lstrip", "rstrip", "normalized", "special"}) {
    entry[flag] = entry.at(flag).get<bool>();
  }
  return entry;
}

std::vector<Json> configured_tokens(const Json& config, Json& roles) {
  std::map<int, Json> by_id;
  const Json numbered = config.value("added_tokens_decoder", Json::object());
  for (const auto& [id, token] : numbered.items()) by_id[Json::parse(id).get<int>()] = special_token(token);
  std::vector<Json> tokens;
  for (const auto& [id, token] : by_id) tokens.emplace_back(token)["id"] = id;
  const auto add_special = [&tokens](const Json& token) {
    const Json entry = special_token(token);
    const auto known = std::ranges::find(tokens, entry.at("content"),
                                         [](const Json& other) -> const Json& { return other.at("content"); });
    known == tokens.end() ? tokens.push_back(entry) : known->update({{"special", true}});
    return entry.at("content");
  };
  for (const char* role :
       {"bos_token", "eos_token", "unk_token", "sep_token", "pad_token", "cls_token", "mask_token"}) {
    if (const Json token = config.value(role, Json()); !token.is_null()) roles[role] = add_special(token);
  }
  for (const char* list : {"additional_special_tokens", "extra_special_tokens"}) {
    for (const Json& token : config.value(list, Json())) add_special(token);
  }
  return tokens;
}

bool add_new_tokens(Json& added, const std::vector<Json>& tokens) {
  std::set<std::string> known;
  for (const Json& token : added) known.insert(token.at("content").get<std::string>());
  const size_t before = added.size();
  for (const Json& token : tokens) {
    if (known.insert(token.at("content").get<std::string>()).second) added.push_back(token);
  }
  return added.size() > before;
}

void check_token_ids(const std::vector<Json>& tokens, const Vocabulary& vocabulary, const fs::path& file) {
  for (const Json& token : tokens) {
    const std::string content = token.at("content");
    const TokenId id = vocabulary.find(content);
    if (id != kNoToken && (token.at("id").is_null() || token.at("id") == id)) continue;
    throw Error(
        Cause::usage,
        "the config beside {} adds the token {}, which cannot be given its id. Give the model's tokenizer.json, "
        "or a copy of that one file elsewhere to do without the token",
        file.string(), content);
  }
}

}  // namespace corpusmill
