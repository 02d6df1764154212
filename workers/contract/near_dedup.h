#pragma once

#include "contract/fields.h"

namespace corpusmill {

/// How near-duplicates are found. Two documents whose sets of shingles have the Jaccard index s are linked with
/// probability 1 - (1 - s^hashes_per_bucket)^buckets. The defaults are FineWeb's.
struct MinHashing {
  bool enabled = false;
  uint64_t shingle_words = 5;
  uint64_t buckets = 14;
  uint64_t hashes_per_bucket = 8;

  void fields(Fields& list) {
    list.setting({"dedup.near", "Drop documents that are nearly the same as an earlier one"}, enabled);
    list.setting({"dedup.shingle_words", "Near-duplicates are compared by their runs of this many words", 1, 64},
                 shingle_words, enabled);
    list.setting({"dedup.buckets", "MinHash buckets; more of them link documents that are less alike", 1, 1024},
                 buckets, enabled);
    list.setting({"dedup.hashes_per_bucket", "Hashes in a bucket; with more, documents must be more alike", 2, 64},
                 hashes_per_bucket, enabled);
  }
};

}  // namespace corpusmill
