#include "stages/encode/token_stream.h"

#include "stages/documents/selection.h"
#include "tokenizer/preparation.h"
#include "stages/documents/task_tokenizer.h"

namespace corpusmill {

uint64_t encode_documents(Worker& worker, const Tokenizer& tokenizer, const Framing& framing,
                          const std::function<void(const EncodedBatch&)>& write) {
  const EncoderFactory make_encoder = task_encoders(worker, tokenizer);
  Pipeline pipeline;
  Pipeline::Gate writing(pipeline);
  Selection selection(worker, pipeline);
  uint64_t documents = 0;
  uint64_t tokens = 0;
  pipeline.run(worker.threads(), [&](unsigned) {
    const std::unique_ptr<Encoder> encoder = make_encoder();
    Preparation preparation(worker.task().settings);
    Buffer<TokenId> ids;
    EncodedBatch encoded;
    const auto add_sequence = [&](std::string_view text) {
      const size_t start = ids.size();
      if (framing.before != kNoToken) ids.push_back(framing.before);
      encoder->encode(preparation.apply(text), ids);
      if (ids.size() > start || !framing.by_sentence) {
        encoded.sequence_lengths.push_back(static_cast<uint32_t>(ids.size() - start));
      }
    };
    for (Selected selected; selection.next(selected); ids.clear()) {
      encoded.items.clear();
      encoded.sequence_lengths.clear();
      encoded.document_ends.clear();
      for (const Candidate& candidate : selected.candidates) {
        const size_t before = encoded.sequence_lengths.size();
        if (framing.by_sentence && candidate.has_sentences()) {
          candidate.document->for_each_sentence(add_sequence);
        } else {
          add_sequence(candidate.text);
        }
        if (encoded.sequence_lengths.size() == before) continue;
        encoded.document_ends.push_back(encoded.sequence_lengths.size());
        if (framing.after == kNoToken) continue;
        ids.push_back(framing.after);
        ++encoded.sequence_lengths.back();
      }
      append_tokens(ids, framing.type, encoded.items);
      writing.pass(selected.batch.number(), [&] {
        write(encoded);
        documents += encoded.document_ends.size();
        tokens += ids.size();
      });
    }
  });
  worker.add_count("dropped_empty", selection.report().candidates - documents);
  worker.add_count("tokens", tokens);
  return documents;
}

}  // namespace corpusmill
