#include "plan/facts.h"

#include <set>

#include "system/installation.h"
#include "task/atomic_file.h"
#include "task/run_folder.h"

namespace corpusmill {
namespace {

fs::path kept_facts(const fs::path& output) { return RunFolder(output).state() / "input.json"; }
fs::path kept_tokenizer(const fs::path& output) { return RunFolder(output).state() / "given-tokenizer"; }

/// What was kept, if it was gathered with the same `keys`.
std::optional<Json> recall(const Settings& settings, const fs::path& output,
                           std::initializer_list<std::string_view> keys) {
  auto kept = read_state(kept_facts(output));
  if (!kept || Settings::restore(kept->at("settings")).pick(keys) != settings.pick(keys)) return std::nullopt;
  return kept;
}

double estimate_documents_per_byte(const InputListing& input, const Settings& settings) {
  const size_t count = std::min<size_t>(input.files.size(), 16);
  Json files = Json::array();
  for (size_t i = 0; i < count; ++i) files.push_back(input.files[(2 * i + 1) * input.files.size() / (2 * count)].path);
  return ask_worker("shard",
                    {{"files", files},
                     {"settings", settings.pick({"input.text_field", "input.text_unit", "shard.sample_power"})}})
      .at("documents_per_byte");
}

void gather_input(const Settings& settings, const fs::path& output, Facts& facts) {
  try {
    facts.input = list_input(settings.list("input.paths"), settings.text("input.pattern"), output);
  } catch (const Error& error) {
    const auto kept = recall(settings, output, {"input.paths", "input.pattern"});
    if (!kept) throw;
    facts.input.files = kept->at("files");
    facts.documents_per_byte = kept->at("documents_per_byte");
    facts.input_problem = error.what();
    return;
  }
  if (settings.number("shard.max_documents") > 0) {
    facts.documents_per_byte = estimate_documents_per_byte(facts.input, settings);
  }
}

GivenTokenizer read_tokenizer(fs::path path) {
  if (path.is_relative()) path = ask_worker("fetch", {{"tokenizer", path.string()}}).at("folder").get<std::string>();
  const Json answer = ask_worker("tokenize", {{"tokenizer", path.string()}});
  const std::string file = answer.at("file");
  return {.bytes = file.empty() ? answer.at("converted").get<std::string>() : read_file(file),
          .file = answer.at("is_json").get<bool>() ? "tokenizer.json" : "tokenizer.model",
          .roles = answer.at("roles"),
          .can_mask = answer.at("can_mask")};
}

}  // namespace

GivenTokenizer GivenTokenizer::gather(const Settings& settings, const fs::path& output) {
  const fs::path path = settings.text("tokenizer.path");
  if (path.empty()) return {};
  // A relative path is a name on the hub. It is resolved once, so that the run cannot change under the user.
  if (path.is_relative() || !fs::exists(path)) {
    const Json kept = recall(settings, output, {"tokenizer.path"}).value_or(Json::object()).value("tokenizer", Json());
    const auto bytes = kept.is_null() ? std::nullopt : read_file_if_exists(kept_tokenizer(output));
    if (bytes && checksum_of(*bytes) == kept.value("checksum", "")) {
      return {*bytes, kept.at("file"), kept.at("roles"), kept.at("can_mask")};
    }
  }
  // Many languages usually share one.
  static std::map<fs::path, GivenTokenizer> already_read;
  if (!already_read.contains(path)) already_read.emplace(path, read_tokenizer(path));
  return already_read.at(path);
}

Facts Facts::gather(const Settings& settings, const fs::path& output) {
  Facts facts;
  gather_input(settings, output, facts);
  facts.tokenizer = GivenTokenizer::gather(settings, output);
  return facts;
}

std::vector<std::string> Facts::vanished_input(const fs::path& output) const {
  std::set<std::string_view> names;
  for (const Source& file : input.files) names.insert(file.name);
  std::vector<std::string> vanished;
  for (const Source& before :
       read_state(kept_facts(output)).value_or(Json::object()).value("files", std::vector<Source>())) {
    if (!names.contains(before.name) && !file_status(before.path)) vanished.push_back(before.path);
  }
  return vanished;
}

void Facts::keep(const Settings& settings, const fs::path& output) const {
  if (!tokenizer.bytes.empty()) write_file(kept_tokenizer(output), tokenizer.bytes);
  write_state(kept_facts(output), {{"settings", settings.pick({"input.paths", "input.pattern", "tokenizer.path"})},
                                   {"files", input.files},
                                   {"tokenizer",
                                    {{"checksum", checksum_of(tokenizer.bytes)},
                                     {"file", tokenizer.file},
                                     {"roles", tokenizer.roles},
                                     {"can_mask", tokenizer.can_mask}}},
                                   {"documents_per_byte", documents_per_byte}});
}

}  // namespace corpusmill
