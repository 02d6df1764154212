#include "tokenizer/training/sentence_piece_trainer.h"

#include <sentencepiece_trainer.h>

#include <ranges>

#include "corpus/corpus_reader.h"
#include "support/random.h"
#include "support/utf8.h"
#include "tokenizer/preparation.h"
#include "tokenizer/training/segmenter.h"

namespace corpusmill {
namespace {

/// The library skips longer sentences, so lines are cut to this.
constexpr size_t kLongestSentence = 2048;
/// Roughly what the library needs for each byte of text.
constexpr uint64_t kMemoryPerByte = 32;

void for_each_sentence(const Worker& worker, const std::function<void(std::string_view)>& visit) {
  Pipeline pipeline;
  CorpusReader reader(worker.inputs("train_"), kTextShardOptions, pipeline);
  Preparation preparation(worker.task().settings);
  for (Batch batch; reader.next(batch);) {
    for (const Document& document : batch.documents()) {
      for (const auto part : std::views::split(preparation.apply(document.text), '\n')) {
        for (std::string_view line = trim({part.begin(), part.end()}); !line.empty();) {
          size_t size = line.size() <= kLongestSentence ? line.size() : line.rfind(' ', kLongestSentence);
          if (size == 0 || size == std::string_view::npos) size = character_start(line, kLongestSentence);
          visit(line.substr(0, size));
          line = trim(line.substr(size));
        }
      }
    }
  }
}

std::vector<std::string> sample_sentences(Worker& worker) {
  double bytes = 0;
  for_each_sentence(worker, [&](std::string_view sentence) { bytes += static_cast<double>(sentence.size()); });
  const double share =
      static_cast<double>((worker.setting<uint64_t>("tokenizer.memory_mb") << 20) / kMemoryPerByte) / bytes;
  std::optional<Segmenter> segmenter;
  if (worker.setting<bool>("tokenizer.segment")) segmenter.emplace();
  std::vector<std::string> sentences;
  uint64_t left_out = 0;
  Random random{0};
  for_each_sentence(worker, [&](std::string_view sentence) {
    if (random.uniform() >= share) {
      ++left_out;
      return;
    }
    std::string& kept = sentences.emplace_back(segmenter ? "" : sentence);
    if (!segmenter) return;
    // No token holds a digit, so one keeps words apart. It varies because Unigram starts from the strings that go on in
    // more than one way: with the library's own delimiter, it would never learn a whole word.
    segmenter->for_each_part(sentence, [&](std::string_view word) {
      if (!kept.empty()) kept += random.below(2) == 0 ? '0' : '1';
      kept += word;
    });
  });
  worker.add_count("pruned_sentences", left_out);
  if (left_out > 0) {
    log("warning: {} of {} lines were left out to stay within tokenizer.memory_mb", left_out,
        left_out + sentences.size());
  }
  return sentences;
}

}  // namespace

std::string train_sentence_piece(Worker& worker, const std::string& type) {
  const std::unordered_map<std::string, std::string> options = {
      {"model_type", type},
      {"vocab_size", std::to_string(worker.setting<uint64_t>("tokenizer.vocabulary_size"))},
      {"hard_vocab_limit", "false"},
      {"byte_fallback", "true"},
      {"split_digits", "true"},
      {"pad_id", "3"},
      {"control_symbols", "<mask>"},
      {"max_sentence_length", std::to_string(2 * kLongestSentence)},
      // The number of threads decides the order of sums, and so the model.
      {"num_threads", "4"},
      {"minloglevel", "2"}};
  sentencepiece::SetRandomGeneratorSeed(0);
  std::string model;
  const auto status = sentencepiece::SentencePieceTrainer::Train(options, sample_sentences(worker), &model);
  if (!status.ok()) {
    throw Error(Cause::bad_input, "SentencePiece could not train: {} Add text, or change tokenizer.vocabulary_size",
                status.message());
  }
  return model;
}

}  // namespace corpusmill
