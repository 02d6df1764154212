#include "plan/tokenizers.h"

namespace corpusmill {

bool has_given_tokenizer(const Plan& plan) { return !plan.survey().tokenizer.bytes.empty(); }

TaskTokenizer given_tokenizer(Plan& plan) {
  if (!has_given_tokenizer(plan)) {
    throw Error(Cause::usage, "the {} recipe needs --tokenizer: a file, a model folder or a hub name",
                plan.settings().text("output.format"));
  }
  for (const char* key : {"tokenizer.path", "tokenizer.eos_token"}) plan.use(key);
  const GivenTokenizer& given = plan.survey().tokenizer;
  plan.graph().exhibits.tokenizer = given.file;
  return {.file = given.file, .checksum = given.checksum, .trained = {}};
}

TaskTokenizer framing_tokenizer(Plan& plan, bool needs_end_token, std::string_view way_out) {
  TaskTokenizer tokenizer = given_tokenizer(plan);
  if (needs_end_token && !plan.survey().tokenizer.has_eos) {
    throw Error(Cause::usage,
                "the tokenizer has no end-of-document token. Name one with --set tokenizer.eos_token=TOKEN{}{}",
                way_out.empty() ? "" : ", or ", way_out);
  }
  tokenizer.roles = plan.survey().tokenizer.roles;
  return tokenizer;
}

TaskTokenizer trained_tokenizer(Plan& plan, const RunFile& file) {
  plan.use("tokenizer.path");
  plan.graph().exhibits.tokenizer = file.path;
  return {.file = file.path, .checksum = "", .trained = file};
}

Encoding encoding_with(Plan& plan, TaskTokenizer tokenizer) {
  auto encoding = plan.chosen<Encoding>();
  plan.choose(encoding.preparation);
  encoding.tokenizer = std::move(tokenizer);
  return encoding;
}

}  // namespace corpusmill
