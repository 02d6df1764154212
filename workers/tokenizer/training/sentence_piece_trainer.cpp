#include "tokenizer/training/sentence_piece_trainer.h"

#include <absl/container/flat_hash_map.h>
#include <sentencepiece_trainer.h>

#include <ranges>

#include "corpus/corpus_reader.h"
#include "base/random.h"
#include "base/unicode/utf8.h"
#include "tokenizer/preparation.h"
#include "tokenizer/training/segmenter.h"

namespace corpusmill {
namespace {

/// The library skips longer sentences, so lines are cut to this.
constexpr size_t kLongestSentence = 2048;
/// Its default, which llama2.c keeps.
constexpr size_t kLibraryLimit = 4192;
/// Roughly what the library needs for each byte of text.
constexpr uint64_t kMemoryPerByte = 32;

using Visit = std::function<void(std::string_view)>;
using Sentences = std::function<void(const Visit&)>;
using Options = std::unordered_map<std::string, std::string>;

void for_each_line(const Worker& worker, const std::function<CorpusReader(Pipeline&)>& open, const Visit& visit) {
  Pipeline pipeline;
  CorpusReader reader = open(pipeline);
  Preparation preparation(worker.task().settings);
  for (Batch batch; reader.next(batch);) {
    for (const Document& document : batch.documents()) {
      for (const auto line : std::views::split(trim(preparation.apply(document.text)), '\n')) {
        visit({line.begin(), line.end()});
      }
    }
  }
}

void cut_into_sentences(std::string_view line, const Visit& visit) {
  for (line = trim(line); !line.empty();) {
    size_t size = line.size() <= kLongestSentence ? line.size() : line.rfind(' ', kLongestSentence);
    if (size == 0 || size == std::string_view::npos) size = character_start(line, kLongestSentence);
    visit(line.substr(0, size));
    line = trim(line.substr(size));
  }
}

std::vector<std::string> sample_sentences(Worker& worker, const Sentences& for_each_sentence) {
  double bytes = 0;
  for_each_sentence([&](std::string_view sentence) { bytes += static_cast<double>(sentence.size()); });
  const uint64_t most_bytes = (worker.setting<uint64_t>("tokenizer.memory_mb") << 20) / kMemoryPerByte;
  const double share = static_cast<double>(most_bytes) / bytes;
  std::optional<Segmenter> segmenter;
  if (worker.setting<bool>("tokenizer.segment")) segmenter.emplace();
  std::vector<std::string> sentences;
  uint64_t left_out = 0;
  Random random{0};
  uint64_t too_long = 0;
  for_each_sentence([&](std::string_view sentence) {
    if (sentence.size() > kLibraryLimit) {
      ++too_long;
      return;
    }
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
  worker.add_count("overlong_sentences", too_long);
  if (std::ranges::all_of(sentences, &std::string::empty)) {
    throw Error(Cause::bad_input,
                "SentencePiece learns only from lines of up to {} bytes, and the input has none. Add line ends, or "
                "pass --tokenizer",
                kLibraryLimit);
  }
  worker.add_count("pruned_sentences", left_out);
  if (left_out > 0) {
    log("warning: {} of {} lines were left out to stay within tokenizer.memory_mb", left_out,
        left_out + sentences.size());
  }
  return sentences;
}

uint16_t next_hash_table_seed() {
#if ABSL_LTS_RELEASE_VERSION < 20260526  // environment-gpu.yml needs an older Abseil.
  return absl::container_internal::HashtableSize::NextSeed();
#else
  return absl::container_internal::NextHashTableSeed();
#endif
}

/// The library's BPE breaks ties by the order of a hash table. Abseil seeds each table from a 16-bit counter that
/// starts at an address, which another libc or a preloaded library moves. It cannot be set, so we count it round to
/// zero.
void reset_hash_table_seeds() {
  for (int step = 0; step < 1 << 16; ++step) {
    if (next_hash_table_seed() == 0) return;
  }
}

std::string train(Worker& worker, Options options, const Sentences& sentences) {
  options.insert({{"vocab_size", std::to_string(worker.setting<uint64_t>("tokenizer.vocabulary_size"))},
                  {"byte_fallback", "true"},
                  {"split_digits", "true"},
                  // The number of threads decides the order of sums, and so the model.
                  {"num_threads", "4"},
                  {"minloglevel", "2"}});
  sentencepiece::SetRandomGeneratorSeed(0);
  reset_hash_table_seeds();
  std::string model;
  const auto status = sentencepiece::SentencePieceTrainer::Train(options, sample_sentences(worker, sentences), &model);
  if (status.ok()) return model;
  // Its messages start with a place in its source, and may end by naming a flag of its own.
  std::string_view reason = status.message();
  reason = reason.substr(reason.find("] ") + 1);
  const size_t own_advice = reason.find("Increase vocab_size");
  throw Error(Cause::bad_input, "SentencePiece could not train: {} {} tokenizer.vocabulary_size",
              trim(reason.substr(0, own_advice)),
              own_advice == std::string_view::npos ? "Add text, or lower" : "Each character needs a token, so raise");
}

}  // namespace

std::string train_sentence_piece(Worker& worker, const std::string& type) {
  const auto open = [&](Pipeline& pipeline) {
    return CorpusReader(worker.inputs("train_"), kTextShardOptions, pipeline);
  };
  return train(worker,
               {{"model_type", type},
                {"hard_vocab_limit", "false"},
                {"pad_id", "3"},
                {"control_symbols", "<mask>"},
                {"max_sentence_length", std::to_string(2 * kLongestSentence)}},
               [&](const Visit& visit) {
                 for_each_line(worker, open, [&](std::string_view line) { cut_into_sentences(line, visit); });
               });
}

std::string train_llama_vocabulary(Worker& worker, const ReadOptions& options) {
  const auto open = [&](Pipeline& pipeline) { return CorpusReader(worker.task().sources, options, pipeline); };
  return train(worker,
               {{"model_type", "bpe"},
                {"character_coverage", "1.0"},
                {"allow_whitespace_only_pieces", "true"},
                {"normalization_rule_name", "identity"},
                {"self_test_sample_size", "0"},
                {"unk_surface", R"( \342\201\207 )"}},
               [&](const Visit& visit) { for_each_line(worker, open, visit); });
}

}  // namespace corpusmill
