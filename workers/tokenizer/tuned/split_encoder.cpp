// Tokenizers whose first steps are splits, whatever their patterns: byte-level BPE above all.
#include "tokenizer/tuned/byte_merger.h"
#include "tokenizer/tuned/chunk_encoder.h"
#include "tokenizer/tuned/proven_cuts.h"

namespace corpusmill {
namespace {

/// What the threads share.
struct Splitting {
  explicit Splitting(const Steps& steps) : splitter(steps.pre_tokenizers) {
    for (const Json& step : splitter.rest()) rest.push_back(make_pre_tokenizer(step));
  }

  CompiledSplitter splitter;
  ProvenRules cuts = prove_cut_rules(splitter);
  bool has_lone_pieces = pieces_stand_alone(splitter);
  std::vector<PreTokenizer> rest;
};

class SplitEncoder final : public ChunkEncoder<ProvenCuts, ProvenRules> {
 public:
  SplitEncoder(std::shared_ptr<const Splitting> splitting, std::optional<ByteMerger> merger, PieceEncoder model)
      : ChunkEncoder(splitting->cuts),
        splitting_(std::move(splitting)),
        merger_(std::move(merger)),
        model_(std::move(model)) {}

  void encode(std::string_view text, bool /*starts_document*/, Buffer<TokenId>& ids) override {
    if (splitting_->splitter.adds_space() && !text.starts_with(' ')) {
      spaced_.clear();
      spaced_.push_back(' ');
      spaced_.append(text);
      text = spaced_.bytes();
    }
    encode_chunks(text, ids);
  }

 private:
  void encode_chunk(std::string_view chunk, Buffer<TokenId>& ids) override {
    splitting_->splitter.for_each_piece(chunk, [&](std::string_view piece) {
      // The cache holds chunks, but most pieces would be the same as a chunk.
      if (piece.size() < chunk.size() && stands_alone(piece)) {
        cache_.encode_part(piece);
      } else if (merger_) {
        merger_->add(piece, ids);
      } else {
        pre_tokenize(splitting_->rest, piece, false, [&](std::string_view part, bool) { model_(part, ids); });
      }
    });
  }

  void finish(Buffer<TokenId>& ids) override {
    if (merger_) merger_->finish(ids);
  }

  bool stands_alone(std::string_view piece) const {
    bool is_whole = splitting_->has_lone_pieces;
    if (!is_whole) {
      splitting_->splitter.for_each_piece(piece,
                                          [&](std::string_view part) { is_whole = part.size() == piece.size(); });
    }
    return is_whole;
  }

  std::shared_ptr<const Splitting> splitting_;
  /// Where it can, it does the work of the remaining steps and the model.
  std::optional<ByteMerger> merger_;
  PieceEncoder model_;
  Buffer<char> spaced_;
};

StretchEncoderFactory split_encoders(const std::shared_ptr<const Splitting>& splitting, const Model& model) {
  const auto* bpe = dynamic_cast<const Bpe*>(&model);
  const Json spelling = {{"type", "ByteLevel"}, {"add_prefix_space", false}, {"use_regex", false}};
  const bool is_byte_level = bpe != nullptr && splitting->splitter.rest() == std::vector<Json>(1, spelling);
  const auto merger = is_byte_level ? ByteMerger::of(*bpe) : std::nullopt;
  return [splitting, merger, tuned = merger ? nullptr : model.tuned()] {
    return std::make_unique<SplitEncoder>(splitting, merger, tuned);
  };
}

}  // namespace

Tuning tune_splits(const Steps& steps, const Stages& stages) {
  const auto splitting = std::make_shared<const Splitting>(steps);
  const auto marks_first = [](const Json& step) { return step.value("prepend_scheme", "") == "first"; };
  if (std::ranges::any_of(splitting->splitter.rest(), marks_first)) throw NotCompilable("marks only the first word");
  // One of the first two rules cuts before a word.
  const bool has_words = (splitting->cuts[0] | splitting->cuts[1]) != 0;
  const std::string& obstacle = splitting->splitter.obstacle();
  return {stages.normalizers.size(), [splitting, &stages] { return split_encoders(splitting, *stages.model); },
          has_words          ? ""
          : obstacle.empty() ? "may join words across a blank"
                             : obstacle};
}

}  // namespace corpusmill
