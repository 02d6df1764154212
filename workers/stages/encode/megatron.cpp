#include "formats/indexed_dataset.h"
#include "stages/encode/token_stream.h"
#include "stages/encode/writers.h"
#include "stages/documents/task_tokenizer.h"

namespace corpusmill {

void write_indexed_dataset(Worker& worker) {
  const auto tokenizer = load_task_tokenizer(worker);
  const Framing framing{
      .type = token_type_for(tokenizer->vocabulary().size()),
      .after = worker.setting<bool>("megatron.append_eod") ? task_special_ids(worker, *tokenizer).eos : kNoToken,
      .by_sentence = true};
  AtomicFile data(worker.outputs()[0]);
  IndexWriter index(worker.outputs()[1], framing.type);
  const uint64_t documents = encode_documents(worker, *tokenizer, framing, [&](const EncodedBatch& batch) {
    data.write(batch.items.bytes());
    index.add_documents(batch.document_ends, index.sequences());
    index.add_sequences(batch.sequence_lengths);
  });
  worker.add_output(data.commit(), documents);
  worker.add_output(index.commit());
}

}  // namespace corpusmill
