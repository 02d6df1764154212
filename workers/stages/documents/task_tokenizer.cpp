#include "stages/documents/task_tokenizer.h"

#include "runtime/tokenizer_bytes.h"

namespace corpusmill {

std::unique_ptr<Tokenizer> load_task_tokenizer(const Worker& worker, const std::string& name) {
  const auto [path, bytes] = read_task_tokenizer(worker, name);
  return Tokenizer::parse(bytes, path);
}

EncoderFactory task_encoders(const Worker& worker, const Tokenizer& tokenizer) {
  const auto special =
      worker.setting<bool>("tokenizer.special_tokens_as_text") ? SpecialTokens::as_text : SpecialTokens::as_ids;
  if (!worker.option<bool>("tokenizer.plain")) return tokenizer.encoders(special);
  log("using the plain encoder");
  return tokenizer.plain_encoders(special);
}

SpecialIds task_special_ids(const Worker& worker, const Tokenizer& tokenizer) {
  return SpecialIds::of(tokenizer, worker.task().settings.value("tokenizer.roles", Json::object()));
}

}  // namespace corpusmill
