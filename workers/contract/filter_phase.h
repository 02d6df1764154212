#pragma once

#include "contract/counts.h"
#include "contract/fields.h"

namespace corpusmill {

enum class FilterPhase : uint8_t {
  /// Says which records belong to the corpus at all. The documents are numbered after it.
  records,
  /// Judges a document. These filters cost enough to get the `curate` stage, so that they run once.
  curation,
  text,
  /// Thins the corpus out, and says nothing against a document.
  sampling,
  /// Changes the documents that deduplication has left.
  masking,
};

}  // namespace corpusmill
