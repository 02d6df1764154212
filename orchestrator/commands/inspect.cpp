#include "base/file_kind.h"
#include "commands/verbs.h"
#include "contract/checkpoint_folder.h"
#include "contract/run_folder.h"
#include "inputs/survey.h"
#include "inputs/token_origin.h"
#include "system/installation.h"
#include "system/process.h"
#include "system/text.h"

namespace corpusmill {
namespace {

bool is_retro(const fs::path& path) {
  return path.extension() == ".hdf5" || fs::exists(path / "db" / "indexed_dataset_infos.json") ||
         fs::exists(path / "indexed_dataset_infos.json") || path.filename() == "indexed_dataset_infos.json" ||
         (path.filename() == "args.json" && fs::is_directory(path.parent_path() / "db"));
}

Json question_for(const fs::path& path, const Arguments& arguments) {
  const Settings settings = Settings::resolve(arguments.settings());
  Json question = {{"path", path.string()},
                   {"first", arguments.number("first", 0)},
                   {"samples", arguments.number("samples", 3)},
                   {"settings", settings.pick({"input."})}};
  question["invalid"] = arguments.has("invalid");
  if (is_retro(path)) return question;
  if (fs::exists(RunFolder(path).state())) {
    throw Error(Cause::usage, "{} is a run's folder. Inspect one of its files, or see: corpusmill status {}",
                path.string(), shell_word(path.string()));
  }
  if (fs::exists(path)) {
    question["files"] = list_input({path}, {.pattern = settings.text("input.pattern")}).files;
  } else if (!fs::exists(path.string() + ".idx")) {
    throw Error(Cause::usage, "{} does not exist", path.string());
  }
  if (question["files"].size() > 200) {
    throw Error(Cause::usage, "{} has over 200 files. Inspect one, or choose some with --pattern", path.string());
  }
  if (arguments.has("tokenizer")) {
    question["tokenizer"] = locate_tokenizer(settings.text("tokenizer.path")).string();
  } else if (file_kind(path.filename().native()).content == Content::unknown && !fs::is_directory(path)) {
    if (const auto origin = TokenOrigin::of(path); origin && fs::is_regular_file(origin->tokenizer)) {
      question.update({{"tokenizer", origin->tokenizer.string()}, {"roles", origin->roles}});
    }
  }
  if (arguments.has("windows")) {
    question["windows"] = {
        {"length", arguments.number("windows", 0, 1)}, {"batch_size", arguments.number("batch-size", 1, 1)},
        {"validation", arguments.has("validation")},   {"seed", arguments.number("seed", 42)},
        {"worker", arguments.number("worker", 0)},     {"rank", arguments.number("rank", 0)}};
  }
  return question;
}

std::string plain(const Json& value) { return value.is_string() ? value.get<std::string>() : to_text(value); }

std::string sample_text(Json sample) {
  constexpr size_t kIdsShown = 64;
  constexpr size_t kBytesShown = 1000;
  std::string body;
  for (const char* key : {"ids", "targets"}) {
    if (!sample.contains(key)) continue;
    const Json& ids = sample[key];
    body += fmt::format("  {} ({}):", key, ids.size());
    for (size_t i = 0; i < std::min(ids.size(), kIdsShown); ++i) body += " " + ids[i].dump();
    body += ids.size() > kIdsShown ? " ...\n" : "\n";
    sample.erase(key);
  }
  if (sample.contains("text")) {
    const std::string text = sample["text"];
    size_t end = std::min(text.size(), kBytesShown);
    while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
    body += fmt::format("  text: {}{}\n", to_text(text.substr(0, end)), end < text.size() ? " ..." : "");
  }
  if (sample.contains("pieces")) body += fmt::format("  first tokens: {}\n", to_text(sample["pieces"]));
  std::string title = fmt::format("\n#{}", sample.at("number").dump());
  for (const auto& [key, value] : sample.items()) {
    if (key != "number" && key != "text" && key != "pieces") title += fmt::format("  {} {}", key, plain(value));
  }
  return title + "\n" + body;
}

int inspect(const Arguments& arguments) {
  const bool json = arguments.format({"text", "json"}) == "json";
  // A link's own name may be what tells its format.
  const fs::path given = fs::absolute(arguments.positional().front());
  fs::path path =
      fs::is_directory(given) ? arguments.folder() : absolute_folder(given.parent_path()) / given.filename();
  // A checkpoint or an exported model.
  if (fs::exists(path / CheckpointFolder::kWeights)) path /= CheckpointFolder::kWeights;
  const Json answer = ask_worker(is_retro(path) ? "retro" : "inspect", question_for(path, arguments));
  std::string text = fmt::format("{}: {}\n", path.string(), plain(answer.at("format")));
  for (const char* part : {"header", "counts"}) {
    for (const auto& [key, value] : answer.at(part).items()) {
      for (const Json& item : value.is_array() ? value : Json::array({value})) {
        text += fmt::format("  {:<21}{}\n", key, plain(item));
      }
    }
  }
  for (const Json& sample : answer.at("samples")) text += sample_text(sample);
  fmt::print("{}", json ? to_text(answer) + "\n" : printable(text));
  return 0;
}

}  // namespace

Verb inspect_verb() {
  return {"inspect",
          "FILE",
          "Show the header, counts and some contents of a corpus, token file, tokenizer, model or Retro database",
          "corpusmill inspect out/corpus_text_document.bin --first 1000 --samples 2",
          {{"tokenizer", "PATH", "Decode ids with this; by default, and for Retro, with that of the file's run",
            "tokenizer.path"},
           {"first", "N", "The first document, chunk or batch to show, from 0"},
           {"samples", "N", "How many to show; 3 by default"},
           {"format", "text|json", "How to print it; JSON has the samples whole"},
           {"text-field", "NAME", "The field or column with the text", "input.text_field"},
           {"pattern", "WILDCARD", "Which files of a folder to read", "input.pattern"},
           {"set", "KEY=VALUE", "Any `input.*` setting"},
           {"invalid", "", "Show a Retro block's invalid chunks"},
           {"windows", "LENGTH", "Show a flat token file's batches, as llama2.c's loader draws them"},
           {"batch-size", "N", "Windows in a batch; 1 by default"},
           {"validation", "", "Draw from the last tenth of the tokens"},
           {"seed", "N", "The loader's seed; 42 by default"},
           {"worker", "N", "The loader's worker"},
           {"rank", "N", "The loader's rank"}},
          inspect};
}

}  // namespace corpusmill
