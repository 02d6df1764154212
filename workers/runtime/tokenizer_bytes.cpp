#include "runtime/tokenizer_bytes.h"

namespace corpusmill {

TokenizerFile read_task_tokenizer(const Worker& worker, const std::string& name) {
  const fs::path path = worker.folder().root() / worker.option<std::string>(name + ".file");
  std::string bytes = read_file(path);
  const bool given = worker.task().settings.contains(name + ".checksum");
  if (checksum_of(bytes) != (given ? worker.setting<std::string>(name + ".checksum") : worker.input(path).checksum)) {
    if (!given) throw DamagedFile(path, "it has changed since it was trained");
    throw Error(Cause::missing_input, "{} is not the tokenizer that the run was given. Resubmit the run",
                path.string());
  }
  return {path, std::move(bytes)};
}

}  // namespace corpusmill
