#pragma once

#include "contract/curate.h"
#include "duplicates/keys.h"

namespace corpusmill {

/// The keys of some documents, which one thread works out before it is their turn to be written.
class DocumentKeys {
 public:
  explicit DocumentKeys(const Curate& task);

  void add(DocumentPlace place, std::string_view text);
  /// Leaves this empty.
  void write_to(KeyWriter& writer);

 private:
  struct Entry {
    DocumentPlace place;
    DocumentKey text;
    size_t buckets_end;
  };

  bool keys_whole_texts_;
  std::optional<MinHasher> hasher_;
  std::vector<Entry> entries_;
  Buffer<BucketKey> buckets_;
};

}  // namespace corpusmill
