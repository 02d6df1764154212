// Tokenizers whose pieces never cross whitespace: BERT, and the Unigram models of T5 and XLM-R.
#include "tokenizer/models/unigram.h"
#include "tokenizer/steps/character_map.h"
#include "tokenizer/tuned/chunk_encoder.h"

namespace corpusmill {
namespace {

/// Before each run of whitespace, and around ASCII punctuation.
template <typename Block>
class BertCuts {
 public:
  uint64_t operator()(const char* bytes, size_t /*left*/) {
    const Block block(bytes);
    const uint64_t space = block.equal(' ') | block.equal('\n');
    const uint64_t punctuation =
        block.between('!', '~') & ~(block.between('a', 'z') | block.between('A', 'Z') | block.between('0', '9'));
    return ((space | punctuation) & ~after_space_(space)) | after_punctuation_(punctuation);
  }

 private:
  LookBehind<> after_space_;
  LookBehind<> after_punctuation_;
};

/// Before the last space or newline of each run, so that a word's key does not depend on its indentation.
template <typename Block>
struct WhitespaceCuts {
  uint64_t operator()(const char* bytes, size_t /*left*/) const { return spaces(bytes) & ~spaces(bytes + 1); }
  static uint64_t spaces(const char* bytes) { return Block(bytes).equal(' ') | Block(bytes).equal('\n'); }
};

template <typename Block>
struct EverySpaceCuts {
  uint64_t operator()(const char* bytes, size_t /*left*/) const { return Block(bytes).equal(' '); }
};

/// Runs the plain steps on each chunk that the cache lacks.
template <template <typename> class Cuts>
class WordEncoder final : public ChunkEncoder<Cuts> {
 public:
  WordEncoder(const Stages& stages, size_t normalizers_done, PieceEncoder model)
      : stages_(stages),
        normalizers_(std::span(stages.normalizers).subspan(normalizers_done)),
        model_(std::move(model)) {
    if (const auto* unigram = dynamic_cast<const Unigram*>(stages.model.get())) queue_.emplace(*unigram);
  }

  void encode(std::string_view text, bool starts_document, Buffer<TokenId>& ids) override {
    this->encode_chunks(text, ids, [&](std::string_view first) {
      for_each_piece(first, starts_document && normalizers_.keeps_start_of(first),
                     [&](std::string_view piece, bool) { model_(piece, ids); });
    });
  }

 private:
  [[gnu::noinline]] void for_each_piece(std::string_view chunk, bool starts_document, const PieceSink& visit) {
    pre_tokenize(stages_.pre_tokenizers, normalizers_.apply(chunk), starts_document, visit);
  }

  void encode_chunk(std::string_view chunk, Buffer<TokenId>& ids) override {
    for_each_piece(chunk, false,
                   [&](std::string_view piece, bool) { queue_ ? queue_->add(piece, ids) : model_(piece, ids); });
  }

  void finish(Buffer<TokenId>& ids) override {
    if (queue_) queue_->finish(ids);
  }

  const Stages& stages_;
  NormalizerChain normalizers_;
  PieceEncoder model_;
  std::optional<Unigram::Queue> queue_;
};

template <template <typename> class Cuts>
Tuning tuning_with(const Stages& stages, size_t whole_text_normalizers) {
  return {whole_text_normalizers, [&stages, whole_text_normalizers] {
            return [&stages, whole_text_normalizers, model = stages.model->tuned()] {
              return std::make_unique<WordEncoder<Cuts>>(stages, whole_text_normalizers, model);
            };
          }};
}

}  // namespace

std::optional<Tuning> tune_words(const Steps& steps, const Stages& stages) {
  if (steps.pre_tokenizers.empty()) return std::nullopt;
  const Json& split = steps.pre_tokenizers.front();
  const size_t all = steps.normalizers.size();
  // A last normalizer that cannot move a boundary is put off, so that the cache saves its work too.
  const auto ends_with = [&](const char* type) { return all > 0 && steps.normalizers.back().at("type") == type; };
  if (split.at("type") == "BertPreTokenizer") {
    return tuning_with<BertCuts>(stages, all - (ends_with("BertNormalizer") ? 1 : 0));
  }
  if (split.at("type") == "WhitespaceSplit") {
    return tuning_with<WhitespaceCuts>(
        stages, all - (ends_with("Precompiled") && CharacterMap(steps.normalizers.back()).keeps_words_apart() ? 1 : 0));
  }
  if (split.at("type") == "Metaspace" && split.at("split").get<bool>()) return tuning_with<EverySpaceCuts>(stages, all);
  return std::nullopt;
}

}  // namespace corpusmill
