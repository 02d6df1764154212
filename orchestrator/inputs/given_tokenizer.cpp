#include "inputs/given_tokenizer.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/atomic_file.h"
#include "contract/run_folder.h"
#include "contract/tokenize.h"
#include "system/installation.h"

namespace corpusmill {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(GivenFraming, is_known, start, end, template_start, template_end)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(GivenTokenizer, checksum, file, roles, size, can_mask, has_bos, has_eos,
                                                is_json, is_word_piece, needs_roles, vocabulary, is_tiktoken, why_slow,
                                                framing)

namespace {

Json question_for(std::string_view name, const Settings& settings) {
  if (name == "bert_tokenizer") return {{"tokenizer", settings.text("retro.bert_tokenizer")}};
  Json question = {{"tokenizer", settings.text("tokenizer.path")}, {"eos_token", settings.text("tokenizer.eos_token")}};
  // A kept copy holds only for the very question that its run asked, which may be older than these.
  if (const std::string pattern = settings.text("tokenizer.tiktoken_pattern"); !pattern.empty()) {
    question["tiktoken_pattern"] = pattern;
  }
  if (const auto tokens = settings.list("tokenizer.tiktoken_special_tokens"); !tokens.empty()) {
    question["tiktoken_special_tokens"] = tokens;
  }
  return question;
}

fs::path kept_file(std::string_view name, std::string_view extension, const fs::path& output) {
  return RunFolder(output).state() / fmt::format("given-{}{}", name, extension);
}

struct Kept {
  Json question;
  GivenTokenizer tokenizer;

  NLOHMANN_DEFINE_TYPE_INTRUSIVE(Kept, question, tokenizer)
};

/// A file in memory that a worker can open by its path. Megabytes pass far faster through it than through JSON.
class SharedMemoryFile {
 public:
  SharedMemoryFile() {
    if (descriptor_ < 0) throw_errno("create", "a file in memory");
  }
  SharedMemoryFile(const SharedMemoryFile&) = delete;
  SharedMemoryFile& operator=(const SharedMemoryFile&) = delete;
  ~SharedMemoryFile() { close(descriptor_); }

  std::string path() const { return fs::canonical("/proc/self") / "fd" / std::to_string(descriptor_); }

 private:
  int descriptor_ = memfd_create("tokenizer", MFD_CLOEXEC);
};

/// Asks about a run's copy of a tokenizer, with the special tokens that that run found.
void ask_of_copy(const fs::path& copy, const GivenTokenizer& kept, Json& question) {
  Json framing = kept.roles;
  if (!kept.framing.start.source.empty()) framing["bos_token"] = kept.framing.start.token;
  if (!kept.framing.end.source.empty()) framing["eos_token"] = kept.framing.end.token;
  question.update({{"tokenizer", copy.string()}, {"kept_roles", kept.roles}, {"kept_framing", framing}});
}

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
  ask_of_copy(copy, kept->tokenizer, question);
}

GivenTokenizer read_tokenizer(std::string_view name, Json question) {
  question["tokenizer"] = locate_tokenizer(question.at("tokenizer").get<std::string>()).string();
  follow_other_run(question);
  const SharedMemoryFile converted;
  question["converted"] = converted.path();
  const Json answer = ask_worker("tokenize", question);
  GivenTokenizer given = answer.at("traits");
  const std::string file = answer.at("file");
  given.bytes = read_file(file.empty() ? converted.path() : file);
  given.checksum = checksum_of(given.bytes);
  given.file = fmt::format("{}.{}", name, given.is_json ? "json" : "model");
  given.roles = answer.at("roles");
  return given;
}

GivenTokenizer kept_or_read(std::string_view name, const Settings& settings, const fs::path& output) {
  Json question = question_for(name, settings);
  const fs::path path = question.at("tokenizer").get<std::string>();
  if (path.empty()) return {};
  // A relative path is a name on the hub. It is resolved once, so that the run cannot change under the user.
  const bool wants_kept = path.is_relative() || !fs::exists(path);
  const auto kept = wants_kept ? read_state_as<Kept>(kept_file(name, ".json", output)) : std::nullopt;
  if (wants_kept && !kept) warn_if_damaged(kept_file(name, ".json", output), "The tokenizer is looked up again");
  if (kept && kept->question == question) {
    GivenTokenizer given = kept->tokenizer;
    given.bytes = read_file_if_exists(GivenTokenizer::kept_copy(name, output)).value_or("");
    if (checksum_of(given.bytes) == given.checksum) {
      if (given.framing.is_known) return given;
      ask_of_copy(GivenTokenizer::kept_copy(name, output), given, question);
      given.framing = ask_worker("tokenize", question).at("traits").at("framing");
      return given;
    }
  }
  // Many languages usually share one.
  static std::map<Json, GivenTokenizer> already_read;
  if (!already_read.contains(question)) already_read.emplace(question, read_tokenizer(name, question));
  return already_read.at(question);
}

void add_framing_roles(const Settings& settings, GivenTokenizer& given) {
  const auto add = [&given](const char* role, const FramingToken& token) {
    if (!token.needs_role) return;
    given.roles[role] = token.token;
    given.needs_roles = true;
  };
  const std::string format = settings.text("output.format");
  if (format == "retro" || (format == "megatron" && settings.as<WriteIndexedDataset>().appends_end_token) ||
      (format == "packed" && settings.as<WritePackedChunks>().appends_end_token)) {
    add("eos_token", given.framing.end);
  }
  if ((format == "megatron" || format == "packed") && settings.flag("tokenizer.add_bos")) {
    add("bos_token", given.framing.start);
  }
}

}  // namespace

fs::path locate_tokenizer(const fs::path& path) {
  if (path.is_absolute()) return path;
  return ask_worker("fetch", {{"tokenizer", path.string()}}).at("folder").get<std::string>();
}

GivenTokenizer GivenTokenizer::gather(std::string_view name, const Settings& settings, const fs::path& output) {
  GivenTokenizer given = kept_or_read(name, settings, output);
  if (name != "tokenizer") return given;
  if (given.bytes.empty()) given.dictionary = GivenDictionary::gather(settings, output);
  add_framing_roles(settings, given);
  return given;
}

fs::path GivenTokenizer::kept_copy(std::string_view name, const fs::path& output) {
  return kept_file(name, "", output);
}

void GivenTokenizer::keep(std::string_view name, const Settings& settings, const fs::path& output) const {
  dictionary.keep(settings, output);
  if (bytes.empty()) return;
  write_file(kept_copy(name, output), bytes);
  write_state(kept_file(name, ".json", output), Kept{question_for(name, settings), *this});
}

}  // namespace corpusmill
