#include "trainer/output/export.h"

#include "base/installation_prefix.h"

namespace corpusmill {
namespace {

constexpr std::array kPythonFiles = {"configuration_ltgbert.py", "modeling_ltgbert.py"};

TokenId padding_id(const SavedModel& model) { return model.ids.pad != kNoToken ? model.ids.pad : model.ids.sep; }

Json model_config(const SavedModel& model) {
  Json classes = {{"AutoConfig", "configuration_ltgbert.LtgbertConfig"},
                  {"AutoModel", "modeling_ltgbert.LtgbertModel"}};
  for (const std::string task :
       {"MaskedLM", "SequenceClassification", "TokenClassification", "QuestionAnswering", "MultipleChoice"}) {
    classes["AutoModelFor" + task] = "modeling_ltgbert.LtgbertFor" + task;
  }
  Json config = model.state.at("config");
  config.update({{"architectures", {"LtgbertForMaskedLM"}},
                 {"auto_map", classes},
                 {"dtype", "float32"},
                 {"model_type", "ltgbert"},
                 {"pad_token_id", padding_id(model)},
                 {"tie_word_embeddings", true}});
  return config;
}

/// Frames text as training did, whatever template the tokenizer came with.
Json framing(const SavedModel& model) {
  const auto piece = [](const char* kind, const std::string& id, int type) {
    return Json{{kind, {{"id", id}, {"type_id", type}}}};
  };
  const std::string& separator = model.token(model.ids.sep);
  const Json single = {piece("SpecialToken", model.token(model.ids.cls), 0), piece("Sequence", "A", 0),
                       piece("SpecialToken", separator, 0)};
  Json pair = single;
  pair.insert(pair.end(), {piece("Sequence", "B", 1), piece("SpecialToken", separator, 1)});
  Json tokens;
  for (const TokenId id : {model.ids.cls, model.ids.sep}) {
    tokens[model.token(id)] = {{"id", model.token(id)}, {"ids", {id}}, {"tokens", {model.token(id)}}};
  }
  return {{"type", "TemplateProcessing"}, {"single", single}, {"pair", pair}, {"special_tokens", tokens}};
}

/// The mask stands for a token together with the space before it, which must not become a token of its own.
Json mask_token(const SavedModel& model) {
  return {{"content", model.token(model.ids.mask)},
          {"lstrip", true},
          {"rstrip", false},
          {"normalized", false},
          {"single_word", false},
          {"special", true}};
}

std::string tokenizer_definition(const SavedModel& model) {
  Json definition = read_user_json(model.tokenizer_file);
  definition.update({{"post_processor", framing(model)}, {"truncation", nullptr}, {"padding", nullptr}});
  Json& added = definition.emplace("added_tokens", Json::array()).first.value();
  auto mask = std::ranges::find_if(added, [&](const Json& token) { return token.at("id") == model.ids.mask; });
  if (mask == added.end()) mask = added.insert(mask, Json::object({{"id", model.ids.mask}}));
  mask->update(mask_token(model));
  if (model.needs_lowercase()) {
    Json steps = Json::array({Json::object({{"type", "Lowercase"}})});
    if (!definition["normalizer"].is_null()) steps.push_back(definition["normalizer"]);
    definition["normalizer"] = {{"type", "Sequence"}, {"normalizers", steps}};
  }
  return definition.dump();
}

/// It names only tokens that are in the vocabulary, since `transformers` would append any other.
Json tokenizer_config(const SavedModel& model, bool is_json) {
  Json config = {{"tokenizer_class", "PreTrainedTokenizerFast"},
                 {"model_max_length", model.state.at("config").at("max_position_embeddings")},
                 {"model_input_names", {"input_ids", "attention_mask"}},
                 {"pad_token", model.token(padding_id(model))},
                 {"cls_token", model.token(model.ids.cls)},
                 {"sep_token", model.token(model.ids.sep)},
                 {"mask_token", model.token(model.ids.mask)}};
  for (const char* unknown : {"<unk>", "[UNK]"}) {
    if (model.tokens->find(unknown) != kNoToken) config["unk_token"] = unknown;
  }
  if (is_json) return config;
  config.update({{"tokenizer_class", "LtgbertSentencePieceTokenizer"},
                 {"special_tokens_pattern", "cls_sep"},
                 {"do_lower_case", model.needs_lowercase()}});
  config["auto_map"]["AutoTokenizer"] = Json::array({"tokenization_ltgbert.LtgbertSentencePieceTokenizer", nullptr});
  config["added_tokens_decoder"][std::to_string(model.ids.mask)] = mask_token(model);
  return config;
}

}  // namespace

fs::path export_templates() {
  fs::path folder = installation_prefix() / "share/corpusmill/configs/export";
  for (const char* name : kPythonFiles) {
    if (!fs::exists(folder / name)) throw Error(Cause::usage, "{} is missing. Build again", (folder / name).string());
  }
  return folder;
}

std::vector<WrittenFile> export_model(const SavedModel& model, const fs::path& folder) {
  const auto copy = [&folder](const fs::path& source) {
    AtomicFile file(folder / source.filename());
    file.append(File::open(source));
    return file.commit();
  };
  const bool is_json = model.tokenizer_file.extension() == ".json";
  make_directories(folder);
  // A folder without its config does not load, so an export that is cut short is not mistaken for a whole one.
  discard_file(folder / "config.json");
  std::vector<WrittenFile> files = {
      copy(model.folder / CheckpointFolder::kWeights),
      is_json ? write_file(folder / "tokenizer.json", tokenizer_definition(model)) : copy(model.tokenizer_file),
      write_file(folder / "tokenizer_config.json", tokenizer_config(model, is_json).dump(2) + "\n"),
      write_file(folder / "README.md", model_card(model))};
  for (const char* name : kPythonFiles) files.push_back(copy(export_templates() / name));
  if (!is_json) files.push_back(copy(export_templates() / "tokenization_ltgbert.py"));
  files.push_back(write_file(folder / "config.json", model_config(model).dump(2) + "\n"));
  return files;
}

}  // namespace corpusmill
