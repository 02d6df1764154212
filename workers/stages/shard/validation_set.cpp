#include "corpus/decompress.h"
#include "formats/gzip.h"
#include "stages/shard/stages.h"

namespace corpusmill {

void join_validation(Worker& worker, const ValidationJoin& task) {
  if (task.parts.empty()) return;
  GzipFile joined(task.joined.path);
  uint64_t documents = 0;
  Buffer<char> block;
  block.resize(size_t{1} << 20);
  for (const RunFile& part : task.parts) {
    const auto stream = open_decompressed(part.path);
    while (const size_t size = stream->read(block.data(), block.size())) {
      documents += static_cast<uint64_t>(std::count(block.data(), block.data() + size, '\n'));
      joined.write({block.data(), size});
    }
  }
  worker.add_output(joined.commit(), documents);
}

}  // namespace corpusmill
