#include "corpus/read_options.h"
#include "stages/shard/validation_set.h"
#include "tokenizer/training/definitions.h"
#include "tokenizer/training/piece_counter.h"
#include "tokenizer/training/sentence_piece_trainer.h"
#include "tokenizer/training/statistics.h"

namespace corpusmill {
namespace {

LearnedVocabulary learn(const Worker& worker, const WordCounts& pieces, std::vector<std::string> special_tokens) {
  const auto min_frequency = worker.setting<uint64_t>("tokenizer.min_frequency");
  LearnedVocabulary learned = learn_byte_pairs(pieces, std::move(special_tokens),
                                               worker.setting<size_t>("tokenizer.vocabulary_size"), min_frequency);
  if (learned.merges.empty()) {
    throw Error(Cause::bad_input,
                "the text is too short to learn a single token: no pair of bytes occurs {} times. "
                "Add text, lower tokenizer.min_frequency, or pass --tokenizer",
                min_frequency);
  }
  return learned;
}

/// The bytes of the tokenizer's file.
std::string train(Worker& worker) {
  const auto type = worker.setting<std::string>("tokenizer.type");
  const bool lowercase = worker.setting<bool>("tokenizer.lowercase");
  if (type == "wordpiece") {
    return word_piece_definition({.lowercase = lowercase},
                                 learn(worker, count_word_piece_pieces(worker), hplt::special_tokens()));
  }
  if (type == "bpe") {
    return byte_level_definition(lowercase,
                                 learn(worker, count_byte_level_pieces(worker), byte_level_special_tokens()));
  }
  return train_sentence_piece(worker, type == "sentencepiece-bpe" ? "bpe" : "unigram");
}

void train_tokenizer(Worker& worker) {
  // Joining here, and not in a job of its own, saves a wait in the queue.
  join_validation(worker);
  const std::vector<fs::path> joined = worker.outputs("validation");
  const fs::path validation = joined.empty() ? worker.inputs("validation").front() : joined.front();

  const fs::path path = worker.outputs("tokenizer.").front();
  const std::string bytes = train(worker);
  const auto tokenizer = Tokenizer::parse(bytes, path);
  const size_t size = tokenizer->vocabulary().size();
  if (const auto wanted = worker.setting<size_t>("tokenizer.vocabulary_size"); size < wanted) {
    log("the vocabulary has {} tokens, not {}: the text is too short for more", size, wanted);
  }
  worker.add_count("vocabulary_size", size);
  const std::string statistics = describe_tokenizer(*tokenizer, validation, worker);
  worker.add_output(write_file(path, bytes));
  worker.add_output(write_file(worker.outputs("tokenizer_stats").front(), statistics));
}

void train_for_llama2c(Worker& worker) {
  const std::string bytes = train_llama_vocabulary(worker, read_options(worker.task().settings, worker.task().options));
  worker.add_output(write_file(worker.outputs().front(), bytes));
}

}  // namespace
}  // namespace corpusmill

int main(int argc, char** argv) {
  using namespace corpusmill;
  return worker_main(argc, argv, by_output({{"tokenizer", train_tokenizer}, {"llama2c", train_for_llama2c}}));
}
