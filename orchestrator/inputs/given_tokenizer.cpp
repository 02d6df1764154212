#include "inputs/given_tokenizer.h"

#include "base/atomic_file.h"
#include "contract/run_folder.h"
#include "system/installation.h"

namespace corpusmill {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(GivenTokenizer, checksum, file, roles, size, can_mask, has_bos, has_eos,
                                                is_json, is_word_piece, needs_roles, vocabulary)

namespace {

Json question_for(std::string_view name, const Settings& settings) {
  if (name == "bert_tokenizer") return {{"tokenizer", settings.text("retro.bert_tokenizer")}};
  return {{"tokenizer", settings.text("tokenizer.path")}, {"eos_token", settings.text("tokenizer.eos_token")}};
}

fs::path kept_file(std::string_view name, std::string_view extension, const fs::path& output) {
  return RunFolder(output).state() / fmt::format("given-{}{}", name, extension);
}

struct Kept {
  Json question;
  GivenTokenizer tokenizer;

  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Kept, question, tokenizer)
};

/// Another run's copy of a tokenizer comes with the special tokens that that run used.
void follow_other_run(Json& question) {
  const fs::path path = question.at("tokenizer").get<std::string>();
  const fs::path folder = fs::is_directory(path) ? path : path.parent_path();
  const auto kept = read_state_as<Kept>(kept_file("tokenizer", ".json", folder));
  if (!kept) return;
  const fs::path copy = folder / kept->tokenizer.file;
  // A model's folder may also be the output folder of a run that was given that folder.
  if ((path != folder && path != copy) || kept->question.value("tokenizer", Json()) == folder.string()) return;
  if (checksum_of(read_file_if_exists(copy).value_or("")) != kept->tokenizer.checksum) return;
  question.update({{"tokenizer", copy.string()}, {"kept_roles", kept->tokenizer.roles}});
}

GivenTokenizer read_tokenizer(std::string_view name, Json question) {
  question["tokenizer"] = locate_tokenizer(question.at("tokenizer").get<std::string>()).string();
  follow_other_run(question);
  const Json answer = ask_worker("tokenize", question);
  GivenTokenizer given = answer.at("traits");
  const std::string file = answer.at("file");
  given.bytes = file.empty() ? answer.at("converted").get<std::string>() : read_file(file);
  given.checksum = checksum_of(given.bytes);
  given.file = fmt::format("{}.{}", name, given.is_json ? "json" : "model");
  given.roles = answer.at("roles");
  return given;
}

}  // namespace

fs::path locate_tokenizer(const fs::path& path) {
  if (path.is_absolute()) return path;
  return ask_worker("fetch", {{"tokenizer", path.string()}}).at("folder").get<std::string>();
}

GivenTokenizer GivenTokenizer::gather(std::string_view name, const Settings& settings, const fs::path& output) {
  const Json question = question_for(name, settings);
  const fs::path path = question.at("tokenizer").get<std::string>();
  if (path.empty()) return {};
  // A relative path is a name on the hub. It is resolved once, so that the run cannot change under the user.
  const bool wants_kept = path.is_relative() || !fs::exists(path);
  const auto kept = wants_kept ? read_state_as<Kept>(kept_file(name, ".json", output)) : std::nullopt;
  if (wants_kept && !kept) warn_if_damaged(kept_file(name, ".json", output), "The tokenizer is looked up again");
  if (kept && kept->question == question) {
    GivenTokenizer given = kept->tokenizer;
    given.bytes = read_file_if_exists(kept_copy(name, output)).value_or("");
    if (checksum_of(given.bytes) == given.checksum) return given;
  }
  // Many languages usually share one.
  static std::map<Json, GivenTokenizer> already_read;
  if (!already_read.contains(question)) already_read.emplace(question, read_tokenizer(name, question));
  return already_read.at(question);
}

fs::path GivenTokenizer::kept_copy(std::string_view name, const fs::path& output) {
  return kept_file(name, "", output);
}

void GivenTokenizer::keep(std::string_view name, const Settings& settings, const fs::path& output) const {
  if (bytes.empty()) return;
  write_file(kept_copy(name, output), bytes);
  write_state(kept_file(name, ".json", output), Kept{question_for(name, settings), *this});
}

}  // namespace corpusmill
