#include "shard/validation_set.h"
#include "tokenizer/training/bpe_trainer.h"
#include "tokenizer/training/piece_counter.h"
#include "tokenizer/training/statistics.h"

namespace corpusmill {
namespace {

void train_tokenizer(Worker& worker) {
  // Joining here, and not in a job of its own, saves a wait in the queue.
  join_validation(worker);
  const std::vector<fs::path> joined = worker.outputs("validation");
  const fs::path validation = joined.empty() ? worker.inputs("validation").front() : joined.front();

  const hplt::Variant variant{.lowercase = worker.setting<bool>("tokenizer.lowercase")};
  const auto wanted = worker.setting<size_t>("tokenizer.vocabulary_size");
  const auto min_frequency = worker.setting<uint64_t>("tokenizer.min_frequency");
  const std::vector<std::string> tokens =
      learn_byte_pairs(count_pieces(worker, variant), hplt::special_tokens(), wanted, min_frequency).tokens;
  if (tokens.size() == hplt::special_tokens().size() + 256) {
    throw Error(Cause::bad_input,
                "the text is too short to learn a single token: no pair of bytes occurs {} times. "
                "Add text, lower tokenizer.min_frequency, or pass --tokenizer",
                min_frequency);
  }
  if (tokens.size() < wanted) {
    log("the vocabulary has {} tokens, not {}: no other pair occurs {} times", tokens.size(), wanted, min_frequency);
  }
  worker.add_count("vocabulary_size", tokens.size());
  const std::string definition = hplt::tokenizer_json(variant, tokens);
  const std::string statistics = describe_tokenizer(Tokenizer(Json::parse(definition)), validation, worker);
  worker.add_output(write_file(worker.outputs("tokenizer.json").front(), definition));
  worker.add_output(write_file(worker.outputs("tokenizer_stats").front(), statistics));
}

}  // namespace
}  // namespace corpusmill

int main(int argc, char** argv) { return corpusmill::worker_main(argc, argv, corpusmill::train_tokenizer); }
