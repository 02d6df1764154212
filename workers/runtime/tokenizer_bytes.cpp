#include "runtime/tokenizer_bytes.h"

namespace corpusmill {

TokenizerBytes read_tokenizer_bytes(const Worker& worker, const TaskTokenizer& tokenizer) {
  const fs::path path = worker.folder().root() / tokenizer.file;
  std::string bytes = read_file(path);
  if (checksum_of(bytes) != (tokenizer.trained ? worker.recorded(tokenizer.trained).checksum : tokenizer.checksum)) {
    if (tokenizer.trained) throw DamagedFile(path, "it has changed since it was trained");
    throw Error(Cause::missing_input, "{} is not the tokenizer that the run was given. Resubmit the run",
                path.string());
  }
  return {path, std::move(bytes)};
}

}  // namespace corpusmill
