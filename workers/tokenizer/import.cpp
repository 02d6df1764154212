#include "tokenizer/import.h"

#include "base/file.h"
#include "base/file_kind.h"
#include "base/tokenizer_files.h"
#include "tokenizer/sources/bare_vocabulary.h"
#include "tokenizer/sources/definition_outline.h"
#include "tokenizer/sources/tekken.h"
#include "tokenizer/sources/tokenizer_config.h"

namespace corpusmill {
namespace {

fs::path main_file_of(const fs::path& folder) {
  for (const char* name : kTokenizerFiles) {
    if (fs::exists(folder / name) && (std::string_view(name) != "vocab.json" || fs::exists(folder / "merges.txt"))) {
      return folder / name;
    }
  }
  std::vector<fs::path> others = entries_of(folder);
  std::erase_if(others, [](const fs::path& path) {
    return path.extension() != ".tiktoken" && !path.filename().native().starts_with("tokenizer.model.v");
  });
  if (others.size() == 1) return folder / others.front().filename();
  if (!others.empty()) throw Error(Cause::usage, "{} holds several tokenizers. Name one file", folder.string());
  throw Error(Cause::usage,
              "{} holds no tokenizer.json, vocab.json with merges.txt, vocab.txt, SentencePiece model, tekken.json or "
              "tiktoken file",
              folder.string());
}

/// Gives each of the definition's added tokens its id, and checks those of the config.
std::string with_ids(Json definition, const std::vector<Json>& tokens, const fs::path& file) {
  definition["version"] = "1.0";
  const auto tokenizer = Tokenizer::parse(definition.dump(), file);
  check_token_ids(tokens, tokenizer->vocabulary(), file);
  for (Json& token : definition["added_tokens"]) {
    token["id"] = tokenizer->find(token.at("content").get<std::string>());
  }
  return definition.dump() + "\n";
}

void take(Conversion conversion, ImportedTokenizer& imported) {
  imported.file.clear();
  imported.bytes = std::move(conversion.definition);
  imported.names = std::move(conversion.names);
  imported.format = std::move(conversion.format);
}

/// A model folder's config may add tokens to its `tokenizer.json`, though few do.
void add_configured_tokens(ImportedTokenizer& imported) {
  const std::vector<Json> tokens = configured_tokens(read_tokenizer_config(imported.origin), imported.roles);
  if (tokens.empty()) return;
  if (!Tokenizer::is_json(imported.bytes)) {
    check_token_ids(tokens, Tokenizer::parse(imported.bytes, imported.file)->vocabulary(), imported.file);
    return;
  }
  Json added = DefinitionOutline::of(imported.bytes).added_tokens;
  if (!add_new_tokens(added, tokens)) return;
  Json definition = read_user_json(imported.file);
  definition["added_tokens"] = added;
  imported.bytes = with_ids(std::move(definition), tokens, imported.file);
  imported.file.clear();
}

ImportedTokenizer import_files(const fs::path& path, const TiktokenOptions& tiktoken) {
  const bool is_folder = fs::is_directory(path);
  const fs::path file = is_folder ? main_file_of(path) : path;
  const std::string name = file.filename();
  ImportedTokenizer imported{.origin = path, .file = file, .bytes = ""};
  if (name.ends_with("vocab.json") || name.ends_with("merges.txt")) {
    const Json config = read_tokenizer_config(file.parent_path());
    take(convert_merges(file, config, configured_tokens(config, imported.roles)), imported);
    return imported;
  }
  imported.bytes = read_file(file);
  imported.is_tiktoken = is_tiktoken(imported.bytes);
  if (imported.is_tiktoken) {
    take(convert_tiktoken(imported.bytes, file, tiktoken), imported);
  } else if (auto tekken = convert_tekken(imported.bytes, file)) {
    take(std::move(*tekken), imported);
  } else if (file_kind(name).content == Content::text) {
    const Json config = read_tokenizer_config(file.parent_path());
    const std::vector<Json> tokens = configured_tokens(config, imported.roles);
    take({.definition = with_ids(bert_definition(file, config, tokens), tokens, file)}, imported);
  } else if (is_folder) {
    add_configured_tokens(imported);
  }
  return imported;
}

}  // namespace

ImportedTokenizer import_tokenizer(const fs::path& path, const TiktokenOptions& tiktoken) {
  if (!fs::exists(path)) throw Error(Cause::usage, "the tokenizer {} does not exist", path.string());
  try {
    return import_files(path, tiktoken);
  } catch (const Json::exception& error) {
    throw Error(Cause::usage, "{}: the tokenizer's files are not as Hugging Face writes them: {:.300}", path.string(),
                error.what());
  }
}

}  // namespace corpusmill
