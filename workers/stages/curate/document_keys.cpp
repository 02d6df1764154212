#include "stages/curate/document_keys.h"

namespace corpusmill {

DocumentKeys::DocumentKeys(const Curate& task) : keys_whole_texts_(task.keys_whole_texts) {
  if (task.near.enabled) hasher_.emplace(task.near, task.documents.seed);
}

void DocumentKeys::add(DocumentPlace place, std::string_view text) {
  if (hasher_) hasher_->append_keys(text, buckets_);
  entries_.push_back({place, keys_whole_texts_ ? key_of_text(text) : DocumentKey(), buckets_.size()});
}

void DocumentKeys::write_to(KeyWriter& writer) {
  const BucketKey* start = buckets_.data();
  for (const Entry& entry : entries_) {
    if (keys_whole_texts_) writer.add_text(entry.place, entry.text);
    const BucketKey* end = buckets_.data() + entry.buckets_end;
    writer.add_buckets(entry.place, {std::exchange(start, end), end});
  }
  entries_.clear();
  buckets_.clear();
}

}  // namespace corpusmill
