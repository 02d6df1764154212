#include "stages/encode/token_stream.h"

#include "stages/documents/selection.h"
#include "tokenizer/preparation.h"

namespace corpusmill {

uint64_t encode_documents(Worker& worker, const TaskDocuments& text, const LoadedEncoding& encoding,
                          const Framing& framing, const std::function<void(const EncodedBatch&)>& write) {
  Pipeline pipeline;
  Pipeline::Gate writing(pipeline);
  Selection selection(worker, text, pipeline);
  uint64_t documents = 0;
  uint64_t tokens = 0;
  pipeline.run(worker.threads(), [&](unsigned) {
    const std::unique_ptr<Encoder> encoder = encoding.make_encoder();
    Preparation preparation(text.encoding.preparation);
    Buffer<TokenId> ids;
    EncodedBatch encoded;
    const auto add_sequence = [&](std::string_view sequence) {
      const size_t start = ids.size();
      ids.append(framing.before);
      encoder->encode(preparation.apply(sequence), ids);
      ids.append(framing.closing);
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
  worker.add_dropped(reason::kEmpty, selection.report().candidates - documents);
  worker.add_count(count::kTokens, tokens);
  worker.set_vocabulary(encoding.tokenizer->vocabulary().digest());
  return documents;
}

}  // namespace corpusmill
