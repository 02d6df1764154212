#include "tokenizer/task_tokenizer.h"

namespace corpusmill {

std::unique_ptr<Tokenizer> load_task_tokenizer(const Worker& worker) {
  const fs::path path = worker.folder().root() / worker.option<std::string>("tokenizer.file");
  const std::string bytes = read_file(path);
  const bool given = worker.task().settings.contains("tokenizer.checksum");
  if (checksum_of(bytes) != (given ? worker.setting<std::string>("tokenizer.checksum") : worker.input(path).checksum)) {
    if (!given) throw DamagedFile(path, "it has changed since it was trained");
    throw Error(Cause::missing_input, "{} is not the tokenizer that the run was given. Resubmit the run",
                path.string());
  }
  return Tokenizer::parse(bytes, path);
}

}  // namespace corpusmill
