#include "tokenizer/tuned/tuning.h"

#include "tokenizer/text/alphabet.h"
#include "tokenizer/tuned/word_cache.h"

namespace corpusmill {
namespace {

class PlainEncoder final : public StretchEncoder {
 public:
  explicit PlainEncoder(const Stages& stages) : stages_(stages) {}

  void encode(std::string_view text, bool starts_document, Buffer<TokenId>& ids) override {
    pre_tokenize(stages_.pre_tokenizers, text, starts_document,
                 [&](std::string_view piece, bool) { stages_.model->encode(piece, ids); });
  }

 private:
  const Stages& stages_;
};

class PieceCachingEncoder final : public StretchEncoder, WordCache::Source {
 public:
  PieceCachingEncoder(const Stages& stages, PieceEncoder model)
      : stages_(stages), model_(std::move(model)), cache_(*this) {}

  void encode(std::string_view text, bool starts_document, Buffer<TokenId>& ids) override {
    pre_tokenize(stages_.pre_tokenizers, text, starts_document, [&](std::string_view piece, bool) {
      padded_.clear();
      padded_.append(piece);
      cache_.encode_one(padded_.bytes(), ids);
    });
  }

 private:
  void encode_chunk(std::string_view piece, Buffer<TokenId>& ids) override { model_(piece, ids); }

  const Stages& stages_;
  PieceEncoder model_;
  Buffer<char> padded_;
  WordCache cache_;
};

}  // namespace

Tuning no_tuning(const Stages& stages) {
  return {stages.normalizers.size(),
          [&stages] { return [&stages] { return std::make_unique<PlainEncoder>(stages); }; }};
}

Tuning best_tuning(const Steps& steps, const Stages& stages, bool must_normalize_first) {
  for (const auto tune : {tune_hplt, tune_marked_text, tune_words}) {
    const std::optional<Tuning> tuning = tune(steps, stages);
    if (tuning && (!must_normalize_first || tuning->whole_text_normalizers == stages.normalizers.size())) {
      return *tuning;
    }
  }
  try {
    return tune_splits(steps, stages);
  } catch (const NotCompilable& reason) {
    const auto prepare = [&stages] {
      return [&stages, model = stages.model->tuned()] { return std::make_unique<PieceCachingEncoder>(stages, model); };
    };
    return {stages.normalizers.size(), prepare, reason.what()};
  }
}

std::string why_slow(const Json& pre_tokenizer) {
  return best_tuning(Steps::of({{"pre_tokenizer", pre_tokenizer}}), {}, false).why_slow;
}

}  // namespace corpusmill
