#pragma once

#include "corpus/feed.h"

// A curated part holds the documents that one task's filters kept, with all that later stages ask of them. It is a
// series of zstd frames, each after its size, and needs no parsing.
namespace corpusmill {

class CuratedBlock {
 public:
  /// Takes the text, id, sentences, file and position.
  void add(const Document& document);
  /// Returns what to append to the part, which is nothing if no document was added. The block is then empty again.
  std::string_view seal();

 private:
  Buffer<char> plain_;
  Buffer<char> frame_;
  Buffer<char> sealed_;
};

std::unique_ptr<Feed> open_curated_part(const Source& part, const ReadOptions& options);

}  // namespace corpusmill
