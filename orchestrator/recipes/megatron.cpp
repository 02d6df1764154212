#include <fmt/ranges.h>

#include "plan/tokens.h"
#include "recipes/recipes.h"

namespace corpusmill {
namespace {

/// Megatron's Hugging Face tokenizer applies the whole template to each sequence, so --add-bos does too.
void frame_sequences(Plan& plan, std::vector<WriteIndexedDataset>& parts) {
  std::vector<TokenId> start = start_ids(plan);
  if (start.empty()) return;
  const GivenFraming& framing = plan.survey().tokenizer.framing;
  if (!framing.template_start.empty()) start = framing.template_start;
  if (start.size() > 1 || !framing.template_end.empty()) {
    plan.graph().notes.push_back(
        fmt::format("as the tokenizer's template has it, each sequence starts with the ids {} and ends with {}", start,
                    framing.template_end));
  }
  for (WriteIndexedDataset& part : parts) {
    part.start_ids = start;
    part.closing_ids = framing.template_end;
  }
}

/// The fields that the tasks must be told to read, if they are not the text's one field.
std::vector<std::string> dataset_fields(Plan& plan) {
  std::vector<std::string> keys = plan.settings().list("megatron.json_keys");
  const std::string field = plan.settings().as<Reading>().text_field;
  if (keys.empty() || keys == std::vector{field}) return {};
  if (!field.empty() && std::ranges::count(keys, field) == 0) {
    throw Error(Cause::usage, "input.text_field is {}, which megatron.json_keys lacks. Give only one of the two",
                field);
  }
  if (std::ranges::count(keys, "") > 0) throw Error(Cause::usage, "--json-keys: a key is empty");
  // Stages before this one would choose and order the records by one field's text.
  if (!plan.graph().stages.empty()) {
    throw Error(Cause::usage,
                "several --json-keys cannot go with --shuffle, --dedup or --max-documents, or with cleaning. Give each "
                "key a run of its "
                "own, with --text-field");
  }
  return keys;
}

}  // namespace

void plan_megatron(Plan& plan) {
  const bool appends_end_token = plan.settings().as<WriteIndexedDataset>().appends_end_token;
  const TaskTokenizer tokenizer = framing_tokenizer(plan, appends_end_token, "leave out --append-eod");
  auto parts = tokenizing_tasks<WriteIndexedDataset>(plan, prepare_documents(plan, even_layout(plan)), tokenizer);
  frame_sequences(plan, parts);
  write_indexed_datasets(plan, parts, dataset_fields(plan));
}

}  // namespace corpusmill
