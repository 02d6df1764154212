#pragma once

#include "corpus/corpus_reader.h"

namespace corpusmill {

/// The texts of a file of JSON lines, in memory and padded.
struct Texts {
  Buffer<char> bytes;
  std::vector<size_t> starts = {0};

  explicit Texts(const fs::path& path) {
    Pipeline pipeline;
    CorpusReader reader(std::vector{path}, kTextShardOptions, pipeline);
    for (Batch batch; reader.next(batch);) {
      for (const Document& document : batch.documents()) {
        bytes.append(document.text);
        starts.push_back(bytes.size());
      }
    }
  }
  size_t size() const { return starts.size() - 1; }
  std::string_view operator[](size_t index) const {
    return bytes.bytes().substr(starts[index], starts[index + 1] - starts[index]);
  }
};

}  // namespace corpusmill
