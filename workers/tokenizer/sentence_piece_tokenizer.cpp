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
  /// Whether the model does more to a text than to mark its blanks and its start.
  static bool normalizes(const Processor& processor) {
    const sentencepiece::NormalizerSpec& rules = processor.model_proto().normalizer_spec();
    return !rules.precompiled_charsmap().empty() || rules.remove_extra_whitespaces();
  }

  TunedEncoder(const Processor& processor, const AddedTokenFinder& symbols, std::unique_ptr<StretchEncoder> rest)
      : processor_(processor), symbols_(symbols), rest_(std::move(rest)) {}

  void encode(std::string_view text, Buffer<TokenId>& ids) override {
    padded_.clear();
    if (normalizes(processor_)) {
      check(processor_.Normalize(text, &normalized_));
      text = normalized_;
    } else if (processor_.model_proto().normalizer_spec().add_dummy_prefix() && !text.empty()) {
      padded_.push_back(' ');
    }
    padded_.append(text);
    symbols_.split(mark_.replace_all(padded_.bytes(), " ", spaced_), SpecialTokens::as_text, ids,
                   [&](std::string_view stretch, size_t /*offset*/) { rest_->encode(stretch, false, ids); });
  }

 private:
  const Processor& processor_;
  const AddedTokenFinder& symbols_;
  std::unique_ptr<StretchEncoder> rest_;
  const Regex mark_{kSpaceMark, /*literal=*/true};
  std::string normalized_;
  Buffer<char> padded_;
  Buffer<char> spaced_;
};

/// The user-defined symbols, which are never merged with anything. Their marks are blanks, as in TunedEncoder's text.
AddedTokenFinder symbols_of(const sentencepiece::ModelProto& model) {
  const Regex mark(kSpaceMark, /*literal=*/true);
  Buffer<char> scratch;
  std::vector<AddedToken> symbols;
  for (TokenId id = 0; const Piece& piece : model.pieces()) {
    if (piece.type() == Piece::USER_DEFINED && piece.piece().find(' ') == std::string::npos) {
      symbols.push_back({.content = std::string(mark.replace_all(piece.piece(), " ", scratch)), .id = id});
    }
    ++id;
  }
  return AddedTokenFinder(std::move(symbols));
}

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
      if (piece.type() == Piece::UNUSED || (piece.type() != Piece::USER_DEFINED && count_characters(text) == 1)) {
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
    if (merges_) prepare_ = marked_text_encoders(*merges_, LeadingMark::never);
    symbols_ = symbols_of(processor_.model_proto());
  }

  EncoderFactory encoders(SpecialTokens special) const override {
    if (!prepare_) return plain_encoders(special);
    return [this, rest = prepare_()] { return std::make_unique<TunedEncoder>(processor_, symbols_, rest()); };
  }

  std::string why_slow(SpecialTokens /*special*/) const override {
    if (prepare_) return "";
    return merges_ ? "may join words across a blank" : "is a SentencePiece model other than BPE with byte fallback";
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
  PrepareEncoders prepare_;
  AddedTokenFinder symbols_;
};

}  // namespace

std::unique_ptr<Tokenizer> load_sentence_piece(std::string_view bytes) {
  return std::make_unique<SentencePieceTokenizer>(bytes);
}

}  // namespace corpusmill
