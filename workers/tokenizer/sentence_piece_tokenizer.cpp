#include "tokenizer/sentence_piece_tokenizer.h"

#include <sentencepiece_model.pb.h>
#include <sentencepiece_processor.h>

#include "base/unicode/utf8.h"
#include "tokenizer/text/regex.h"
#include "tokenizer/tuned/marked_text_encoder.h"

namespace corpusmill {
namespace {

using Processor = sentencepiece::SentencePieceProcessor;
using Piece = sentencepiece::ModelProto::SentencePiece;

void check(const sentencepiece::util::Status& status) {
  if (!status.ok()) throw Error(Cause::error, "SentencePiece failed: {}", status.message());
}

class LibraryEncoder final : public Encoder {
 public:
  explicit LibraryEncoder(const Processor& processor) : processor_(processor) {}

  void encode(std::string_view text, Buffer<TokenId>& ids) override {
    check(processor_.Encode(text, &found_));
    ids.end_at(std::ranges::copy(found_, ids.spare(found_.size())).out);
  }

 private:
  const Processor& processor_;
  std::vector<int> found_;
};

class TunedEncoder final : public Encoder {
 public:
  /// `normalizer` is null where normalizing does no more than `rest` does itself.
  TunedEncoder(const Processor* normalizer, std::unique_ptr<StretchEncoder> rest)
      : normalizer_(normalizer), rest_(std::move(rest)) {}

  void encode(std::string_view text, Buffer<TokenId>& ids) override {
    if (normalizer_ != nullptr) {
      check(normalizer_->Normalize(text, &normalized_));
      normalized_.reserve(normalized_.size() + kPadding);
      text = mark_.replace_all(normalized_, " ", spaced_);
    }
    rest_->encode(text, /*starts_document=*/true, ids);
  }

 private:
  const Processor* normalizer_;
  std::unique_ptr<StretchEncoder> rest_;
  const Regex mark_{kSpaceMark, /*literal=*/true};
  std::string normalized_;
  Buffer<char> spaced_;
};

/// SentencePiece joins any two symbols that make a piece, the highest score first. Null if a table cannot say the same.
std::unique_ptr<Bpe> as_merge_table(const sentencepiece::ModelProto& model, const Vocabulary& vocabulary) {
  if (model.trainer_spec().model_type() != sentencepiece::TrainerSpec::BPE || !model.trainer_spec().byte_fallback() ||
      model.trainer_spec().treat_whitespace_as_suffix() || !model.normalizer_spec().escape_whitespaces()) {
    return nullptr;
  }
  const auto normal = [&](std::string_view text) {
    const TokenId id = vocabulary.find(text);
    return id != kNoToken && model.pieces(static_cast<int>(id)).type() == Piece::NORMAL ? id : kNoToken;
  };
  std::vector<float> scores;
  for (const Piece& piece : model.pieces()) scores.push_back(piece.score());
  if (!std::ranges::all_of(scores, [](float score) { return std::isfinite(score); })) return nullptr;
  std::ranges::sort(scores, std::greater());
  std::vector<MergeTable::Merge> merges;
  for (const Piece& piece : model.pieces()) {
    const std::string_view text = piece.piece();
    if (piece.type() != Piece::NORMAL) {
      if (piece.type() == Piece::USER_DEFINED || piece.type() == Piece::UNUSED || count_characters(text) == 1) {
        return nullptr;
      }
      continue;
    }
    const auto rank =
        static_cast<uint32_t>(std::ranges::lower_bound(scores, piece.score(), std::greater()) - scores.begin());
    for (size_t start = 0, end = 0; start < text.size(); start = end) {
      end = start + decode(&text[start]).size;
      if (normal(text.substr(start, end - start)) == kNoToken) return nullptr;
      const MergeTable::Merge merge{normal(text.substr(0, start)), normal(text.substr(start)), rank, normal(text)};
      if (merge.left != kNoToken && merge.right != kNoToken) merges.push_back(merge);
    }
  }
  return std::make_unique<Bpe>(vocabulary, Bpe::Options{.falls_back_to_bytes = true}, std::move(merges));
}

class SentencePieceTokenizer final : public Tokenizer {
 public:
  explicit SentencePieceTokenizer(std::string_view bytes) {
    const auto is_text = [](const Piece& piece) { return is_valid_utf8(piece.piece()); };
    if (!processor_.LoadFromSerializedProto(bytes).ok() ||
        !std::ranges::all_of(processor_.model_proto().pieces(), is_text)) {
      throw Error(
          Cause::usage,
          "it is neither a tokenizer.json nor a SentencePiece model; docs/tokenizers.md lists what --tokenizer takes");
    }
    for (const Piece& piece : processor_.model_proto().pieces()) {
      vocabulary_.add(piece.piece(), static_cast<TokenId>(vocabulary_.size()));
    }
    merges_ = as_merge_table(processor_.model_proto(), vocabulary_);
  }

  EncoderFactory encoders(SpecialTokens special) const override {
    const sentencepiece::NormalizerSpec& rules = processor_.model_proto().normalizer_spec();
    const bool normalizes = !rules.precompiled_charsmap().empty() || rules.remove_extra_whitespaces();
    const auto rest = merges_
                          ? marked_text_encoders(*merges_, !normalizes && rules.add_dummy_prefix() ? LeadingMark::always
                                                                                                   : LeadingMark::never)
                          : nullptr;
    if (!rest) return plain_encoders(special);
    return
        [this, normalizes, rest] { return std::make_unique<TunedEncoder>(normalizes ? &processor_ : nullptr, rest()); };
  }

  /// SentencePiece never finds a control token in text.
  EncoderFactory plain_encoders(SpecialTokens /*special*/) const override {
    return [this] { return std::make_unique<LibraryEncoder>(processor_); };
  }

  std::string decode(std::span<const TokenId> ids, bool /*show_special*/) const override {
    for (const TokenId id : ids) vocabulary_.at(id);
    std::string text;
    check(processor_.Decode(std::vector<int>(ids.begin(), ids.end()), &text));
    return text;
  }

  const Vocabulary& vocabulary() const override { return vocabulary_; }

  std::vector<bool> special_flags() const override {
    std::vector<bool> flags;
    for (const Piece& piece : processor_.model_proto().pieces()) {
      flags.push_back(piece.type() == Piece::CONTROL || piece.type() == Piece::UNKNOWN);
    }
    return flags;
  }

  std::vector<float> scores() const override {
    std::vector<float> scores;
    for (const Piece& piece : processor_.model_proto().pieces()) scores.push_back(piece.score());
    return scores;
  }

 private:
  Processor processor_;
  Vocabulary vocabulary_;
  std::unique_ptr<Bpe> merges_;
};

}  // namespace

std::unique_ptr<Tokenizer> load_sentence_piece(std::string_view bytes) {
  return std::make_unique<SentencePieceTokenizer>(bytes);
}

}  // namespace corpusmill
