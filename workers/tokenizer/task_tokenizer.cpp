#include "tokenizer/task_tokenizer.h"

namespace corpusmill {

std::unique_ptr<Tokenizer> load_task_tokenizer(const Worker& worker, const std::string& name) {
  const fs::path path = worker.folder().root() / worker.option<std::string>(name + ".file");
  const std::string bytes = read_file(path);
  const bool given = worker.task().settings.contains(name + ".checksum");
  if (checksum_of(bytes) != (given ? worker.setting<std::string>(name + ".checksum") : worker.input(path).checksum)) {
    if (!given) throw DamagedFile(path, "it has changed since it was trained");
    throw Error(Cause::missing_input, "{} is not the tokenizer that the run was given. Resubmit the run",
                path.string());
  }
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
