#include "plan/facts.h"

#include "system/installation.h"
#include "task/atomic_file.h"
#include "task/run_folder.h"

namespace corpusmill {
namespace {

fs::path kept_facts(const fs::path& output) { return RunFolder(output).state() / "input.json"; }
fs::path kept_tokenizer(const fs::path& output) { return RunFolder(output).state() / "given-tokenizer.json"; }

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
  if (settings.number("shard.max_documents") > 0)
    facts.documents_per_byte = estimate_documents_per_byte(facts.input, settings);
}

void gather_tokenizer(const Settings& settings, const fs::path& output, Facts& facts) {
  fs::path path = settings.text("tokenizer.path");
  if (path.empty()) return;
  if (fs::is_directory(path)) path /= "tokenizer.json";
  if (!fs::exists(path) && recall(settings, output, {"tokenizer.path"})) path = kept_tokenizer(output);
  facts.tokenizer_can_mask = ask_worker("tokenize", {{"tokenizer", path.string()}}).at("can_mask");
  facts.tokenizer = read_file(path);
}

}  // namespace

Facts Facts::gather(const Settings& settings, const fs::path& output) {
  Facts facts;
  gather_input(settings, output, facts);
  gather_tokenizer(settings, output, facts);
  return facts;
}

void Facts::keep(const Settings& settings, const fs::path& output) const {
  if (!tokenizer.empty()) write_file(kept_tokenizer(output), tokenizer);
  write_state(kept_facts(output), {{"settings", settings.pick({"input.paths", "input.pattern", "tokenizer.path"})},
                                   {"files", input.files},
                                   {"documents_per_byte", documents_per_byte}});
}

}  // namespace corpusmill
