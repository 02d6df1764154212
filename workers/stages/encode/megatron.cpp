#include "formats/indexed_dataset.h"
#include "stages/encode/stages.h"
#include "stages/encode/token_stream.h"

namespace corpusmill {

void write_indexed_dataset(Worker& worker, const WriteIndexedDataset& task) {
  const LoadedEncoding encoding(worker, task.documents.encoding);
  const Framing framing{.type = token_type_for(encoding.vocabulary_size()),
                        .before = task.start_ids,
                        .closing = task.closing_ids,
                        .after = task.appends_end_token ? encoding.special.eos : kNoToken,
                        .by_sentence = true};
  AtomicFile data(task.tokens.path);
  IndexWriter index(task.index.path, framing.type);
  uint64_t tokens = 0;
  const uint64_t documents =
      encode_documents(worker, task.documents, encoding, framing, [&](const EncodedBatch& batch) {
        data.write(batch.items.bytes());
        tokens += batch.items.size() / size_of(framing.type);
        index.add_documents(batch.document_ends, index.sequences());
        index.add_sequences(batch.sequence_lengths);
      });
  worker.add_output(data.commit(), documents);
  worker.add_output(index.commit());
  if (task.dataset.empty()) return;
  worker.add_count({fmt::format("{}{}", WriteIndexedDataset::kDocumentsOf, task.dataset)}, documents);
  worker.add_count({fmt::format("{}{}", WriteIndexedDataset::kTokensOf, task.dataset)}, tokens);
}

}  // namespace corpusmill
