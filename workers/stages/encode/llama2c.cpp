#include "formats/llama_vocabulary.h"
#include "stages/encode/token_stream.h"
#include "stages/encode/writers.h"
#include "stages/documents/task_tokenizer.h"

namespace corpusmill {

void write_flat_tokens(Worker& worker) {
  const auto tokenizer = load_task_tokenizer(worker);
  const SpecialIds special = task_special_ids(worker, *tokenizer);
  const std::vector<fs::path> targets = worker.outputs();
  AtomicFile data(targets.front());
  const uint64_t documents = encode_documents(worker, *tokenizer, {.type = TokenType::uint16, .before = special.bos},
                                              [&](const EncodedBatch& batch) { data.write(batch.items.bytes()); });
  if (documents == 0 && !worker.task().outputs.front().starts_with(RunFolder::kStateName)) {
    throw Error(Cause::bad_input, "{} would be empty: its input has no documents", targets.front().string());
  }
  worker.add_output(data.commit(), documents);
  if (targets.size() == 1) return;

  std::vector<ScoredPiece> pieces;
  for (const float score : tokenizer->scores()) {
    pieces.push_back({score, tokenizer->vocabulary().tokens()[pieces.size()]});
  }
  const std::string bytes = write_llama_vocabulary(std::move(pieces), special.bos, special.eos);
  for (const fs::path& target : std::span(targets).subspan(1)) worker.add_output(write_file(target, bytes));
}

}  // namespace corpusmill
