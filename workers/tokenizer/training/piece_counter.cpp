#include "tokenizer/training/piece_counter.h"

#include "corpus/corpus_reader.h"
#include "tokenizer/hplt_splitter.h"
#include "tokenizer/preparation.h"

namespace corpusmill {
namespace {

/// Threads count apart for this many batches, then pool their counts; pruning sees only pooled counts.
constexpr size_t kBatchesPerRound = 128;

/// One thread's counts. Short chunks are counted as they are, and each distinct one is split only once, at the end.
class Counter {
 public:
  Counter(const Json& settings, const hplt::Variant& variant) : preparation_(settings), splitter_(variant) {}

  void count(std::string_view document) {
    const std::string_view text = splitter_.normalize(preparation_.apply(document));
    simd::with_simd([&]<typename Block>() {
      for_each_chunk_window(text, hplt::Splitter::Cuts<Block>(), [&](std::span<const uint32_t> bounds) {
        for (size_t i = 0; i + 1 < bounds.size(); ++i) {
          const std::string_view chunk(&text[bounds[i]], bounds[i + 1] - bounds[i]);
          if (bounds[i] > 0 && chunk.size() <= WordKey::kLongest) {
            chunks_.add(chunk);
          } else {
            count_pieces(chunk, bounds[i] == 0, 1);
          }
        }
      });
    });
  }

  WordCounts take_pieces() {
    Buffer<char> padded;
    std::exchange(chunks_, {}).for_each([&](std::string_view chunk, uint64_t count) {
      padded.clear();
      padded.append(chunk);
      count_pieces(padded.bytes(), false, count);
    });
    return std::exchange(pieces_, {});
  }

 private:
  [[gnu::noinline]] void count_pieces(std::string_view chunk, bool starts_text, uint64_t count) {
    splitter_.for_each_piece(chunk, starts_text, [&](std::string_view piece) { pieces_.add(piece, count); });
  }

  Preparation preparation_;
  hplt::Splitter splitter_;
  WordCounts chunks_;
  WordCounts pieces_;
};

}  // namespace

WordCounts count_pieces(Worker& worker, const hplt::Variant& variant) {
  Pipeline pipeline;
  CorpusReader reader(worker.inputs("train_"), kTextShardOptions, pipeline);
  WordCounts pooled;
  std::mutex pooling;
  uint64_t forgotten = 0;
  for (std::atomic<bool> more = true; more;) {
    std::atomic<size_t> claimed = 0;
    pipeline.run(worker.threads(), [&](unsigned) {
      Counter counter(worker.task().settings, variant);
      for (Batch batch; claimed++ < kBatchesPerRound;) {
        if (!reader.next(batch)) {
          more = false;
          break;
        }
        for (const Document& document : batch.documents()) counter.count(document.text);
        worker.report_progress(0.8 * reader.progress(), "counting words");
      }
      WordCounts pieces = counter.take_pieces();
      const std::scoped_lock lock(pooling);
      if (pooled.size() < pieces.size()) std::swap(pooled, pieces);
      pieces.for_each([&](std::string_view piece, uint64_t count) { pooled.add(piece, count); });
    });
    forgotten += pooled.prune_to(worker.setting<uint64_t>("tokenizer.memory_mb") << 20);
  }
  worker.add_count("documents", reader.totals().records);
  worker.add_count("distinct_words", pooled.size());
  worker.add_count("pruned_words", forgotten);
  if (forgotten > 0) {
    log("warning: {} occurrences of rare words were left out to stay within tokenizer.memory_mb", forgotten);
  }
  return pooled;
}

}  // namespace corpusmill
