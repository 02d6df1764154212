#include "tokenizer/import.h"

#include "base/file.h"
#include "base/file_kind.h"
#include "base/strings.h"
#include "base/tokenizer_files.h"
#include "base/unicode/utf8.h"
#include "tokenizer/text/unicode_forms.h"

namespace corpusmill {
namespace {

std::vector<std::string> lines_of(const fs::path& path) {
  std::string text(without_byte_order_mark(read_file(path)));
  if (!is_valid_utf8(text)) throw Error(Cause::usage, "{} is not UTF-8 text", path.string());
  if (text.ends_with('\n')) text.pop_back();
  std::vector<std::string> lines = split(text, '\n');
  for (std::string& line : lines) line.erase(line.find_last_not_of(" \t\r") + 1);
  return lines;
}

Json special_token(const Json& token) {
  Json entry = {{"id", nullptr},   {"single_word", false}, {"lstrip", false},
                {"rstrip", false}, {"normalized", false},  {"special", true}};
  entry.update(token.is_string() ? Json{{"content", token}} : token);
  entry.erase("__type");
  return entry;
}

/// Returns whether the token was new.
bool add_token(Json& definition, Json token) {
  Json& added = definition["added_tokens"];
  if (std::ranges::any_of(added, [&](const Json& known) { return known.at("content") == token.at("content"); })) {
    return false;
  }
  added.push_back(std::move(token));
  return true;
}

/// A bare vocabulary does not say how text is split. A config that names another class means another way.
void require_class(const fs::path& path, const Json& config, std::initializer_list<std::string_view> known) {
  std::string name =
      config.value("tokenizer_class", Json()).is_string() ? config.at("tokenizer_class").get<std::string>() : "";
  if (name.ends_with("Fast")) name.resize(name.size() - 4);
  std::string unsupported = name.empty() || std::ranges::count(known, name) > 0 ? "" : name;
  if (!config.value("do_basic_tokenize", true)) unsupported = "do_basic_tokenize: false";
  if (!config.value("never_split", Json()).empty()) unsupported = "never_split";
  if (!unsupported.empty()) {
    throw Error(Cause::usage,
                "{}: its config's {} is not supported without a tokenizer.json. Give the model's tokenizer.json",
                path.string(), unsupported);
  }
}

Json from_bert_vocabulary(const fs::path& path, const Json& config) {
  require_class(path, config,
                {"BertTokenizer", "DistilBertTokenizer", "ElectraTokenizer", "MobileBertTokenizer", "MPNetTokenizer"});
  Json vocab = Json::object();
  bool has_capitals = false;
  Buffer<char> scratch;
  for (size_t id = 0; const std::string& token : lines_of(path)) {
    vocab[token] = id++;
    has_capitals =
        has_capitals || (!token.starts_with('[') && !token.starts_with('<') && lowercase(token, scratch) != token);
  }
  const Json unknown = special_token(config.value("unk_token", Json("[UNK]"))).at("content");
  return Json({{"normalizer",
                {{"type", "BertNormalizer"},
                 {"clean_text", true},
                 {"handle_chinese_chars", config.value("tokenize_chinese_chars", true)},
                 {"strip_accents", config.value("strip_accents", Json())},
                 {"lowercase", config.value("do_lower_case", !has_capitals)}}},
               {"pre_tokenizer", {{"type", "BertPreTokenizer"}}},
               {"decoder", {{"type", "WordPiece"}, {"prefix", "##"}, {"cleanup", true}}},
               {"model",
                {{"type", "WordPiece"},
                 {"unk_token", unknown},
                 {"continuing_subword_prefix", "##"},
                 {"max_input_chars_per_word", 100},
                 {"vocab", vocab}}}});
}

/// `path` is `vocab.json` or `merges.txt`, perhaps with a prefix such as `gpt2-`.
Json from_merges(const fs::path& path, const Json& config) {
  require_class(path, config, {"GPT2Tokenizer", "RobertaTokenizer", "BartTokenizer", "LongformerTokenizer"});
  const std::string stem = path.string().substr(0, path.string().size() - std::string_view("vocab.json").size());
  for (const char* name : {"vocab.json", "merges.txt"}) {
    if (!fs::exists(stem + name)) throw Error(Cause::usage, "{} needs {} beside it", path.string(), stem + name);
  }
  std::vector<std::string> merges = lines_of(stem + "merges.txt");
  std::erase_if(merges, [](const std::string& line) { return line.empty() || line.starts_with("#version"); });
  if (std::ranges::any_of(merges, [](const std::string& line) { return line.ends_with("</w>"); })) {
    throw Error(Cause::usage, "{}merges.txt is not byte-level BPE, as its </w> shows. Give the model's tokenizer.json",
                stem);
  }
  const Json byte_level = {{"type", "ByteLevel"},
                           {"add_prefix_space", config.value("add_prefix_space", false)},
                           {"trim_offsets", true},
                           {"use_regex", true}};
  return Json({{"pre_tokenizer", byte_level},
               {"decoder", byte_level},
               {"model", {{"type", "BPE"}, {"vocab", read_user_json(stem + "vocab.json")}, {"merges", merges}}}});
}

fs::path main_file_of(const fs::path& folder) {
  for (const char* name : kTokenizerFiles) {
    if (fs::exists(folder / name) && (std::string_view(name) != "vocab.json" || fs::exists(folder / "merges.txt"))) {
      return folder / name;
    }
  }
  throw Error(Cause::usage, "{} holds no tokenizer.json, vocab.json with merges.txt, vocab.txt or SentencePiece model",
              folder.string());
}

Json config_of(const fs::path& folder) {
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

/// The tokens that a config adds, in the order in which they get their ids.
std::vector<Json> tokens_of(const Json& config, Json& roles) {
  std::map<int, Json> by_id;
  const Json numbered = config.value("added_tokens_decoder", Json::object());
  for (const auto& [id, token] : numbered.items()) by_id[Json::parse(id).get<int>()] = special_token(token);
  std::vector<Json> tokens;
  for (const auto& [id, token] : by_id) tokens.emplace_back(token)["id"] = id;
  const auto add_special = [&tokens](const Json& token) {
    const Json entry = special_token(token);
    const auto known =
        std::ranges::find(tokens, entry.at("content"), [](const Json& other) { return other.at("content"); });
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

/// A config's number for a token must be the one that it gets here, or the ids would not be the model's.
void check_ids(const std::vector<Json>& tokens, const Tokenizer& tokenizer, const fs::path& file) {
  for (const Json& token : tokens) {
    const std::string content = token.at("content");
    const TokenId id = tokenizer.vocabulary().find(content);
    if (id != kNoToken && (token.at("id").is_null() || token.at("id") == id)) continue;
    throw Error(
        Cause::usage,
        "the config beside {} adds the token {}, which cannot be given its id. Give the model's tokenizer.json, "
        "or a copy of that one file elsewhere to do without the token",
        file.string(), content);
  }
}

ImportedTokenizer import_files(const fs::path& path) {
  const bool is_folder = fs::is_directory(path);
  const fs::path file = is_folder ? main_file_of(path) : path;
  const std::string name = file.filename();
  const bool has_merges = name.ends_with("vocab.json") || name.ends_with("merges.txt");
  const bool is_whole = !has_merges && file_kind(name).content != Content::text;
  const Json config = is_folder || !is_whole ? config_of(file.parent_path()) : Json::object();
  ImportedTokenizer imported{.origin = path, .file = is_whole ? file : "", .bytes = is_whole ? read_file(file) : ""};
  const std::vector<Json> tokens = tokens_of(config, imported.roles);
  if (is_whole && tokens.empty()) return imported;
  if (is_whole && !Tokenizer::is_json(imported.bytes)) {
    check_ids(tokens, *Tokenizer::parse(imported.bytes, file), file);
    return imported;
  }

  Json definition = is_whole     ? read_user_json(file)
                    : has_merges ? from_merges(file, config)
                                 : from_bert_vocabulary(file, config);
  if (!definition["added_tokens"].is_array()) definition["added_tokens"] = Json::array();
  bool changed = !is_whole;
  for (const Json& token : tokens) changed = add_token(definition, token) || changed;
  if (!changed) return imported;
  for (const char* usual :
       {"[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "<|endoftext|>", "<s>", "</s>", "<pad>", "<unk>", "<mask>"}) {
    if (!is_whole && definition["model"]["vocab"].contains(usual)) add_token(definition, special_token(usual));
  }
  definition["version"] = "1.0";
  const auto tokenizer =
      Tokenizer::parse(definition.dump(), has_merges ? file.parent_path() / "{vocab.json,merges.txt}" : file);
  check_ids(tokens, *tokenizer, file);
  for (Json& token : definition["added_tokens"]) {
    token["id"] = tokenizer->vocabulary().find(token.at("content").get<std::string>());
  }
  return {.origin = path, .file = "", .bytes = definition.dump() + "\n", .roles = imported.roles};
}

}  // namespace

ImportedTokenizer import_tokenizer(const fs::path& path) {
  if (!fs::exists(path)) throw Error(Cause::usage, "the tokenizer {} does not exist", path.string());
  try {
    return import_files(path);
  } catch (const Json::exception& error) {
    throw Error(Cause::usage, "{}: the tokenizer's files are not as Hugging Face writes them: {:.300}", path.string(),
                error.what());
  }
}

}  // namespace corpusmill
