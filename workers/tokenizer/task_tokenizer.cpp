#include "tokenizer/task_tokenizer.h"

namespace corpusmill {

Tokenizer load_task_tokenizer(const Worker& worker) {
  const fs::path path = worker.folder().root() / "tokenizer.json";
  const bool given = worker.task().settings.contains("tokenizer.checksum");
  if (checksum_of_file(path) !=
      (given ? worker.setting<std::string>("tokenizer.checksum") : worker.input(path).checksum)) {
    if (!given) throw DamagedFile(path, "it has changed since it was trained");
    throw Error(Cause::missing_input, "{} is not the tokenizer that the run was given. Resubmit the run",
                path.string());
  }
  return Tokenizer::load(path);
}

}  // namespace corpusmill
