#pragma once

#include "tokenizer/added_tokens.h"
#include "tokenizer/definition.h"
#include "tokenizer/model.h"
#include "tokenizer/normalizer.h"
#include "tokenizer/pre_tokenizer.h"

namespace corpusmill {

/// A `tokenizer.json`, run step by step as it is written. Threads may share one.
class Tokenizer {
 public:
  /// Throws a usage error that names the file and any component that we cannot reproduce exactly.
  static Tokenizer load(const fs::path& path);
  explicit Tokenizer(const Json& definition);

  /// The plain encoder. It adds no template tokens, and ignores the file's truncation and padding.
  void encode(std::string_view text, SpecialTokens special, Buffer<TokenId>& ids) const;

  /// With the added tokens.
  const Vocabulary& vocabulary() const { return vocabulary_; }
  const std::vector<AddedToken>& added_tokens() const { return added_tokens_; }
  const Steps& steps() const { return steps_; }
  const Model& model() const { return *model_; }
  const AddedTokenFinder& raw_finder() const { return raw_finder_; }
  const AddedTokenFinder& normalized_finder() const { return normalized_finder_; }

 private:
  std::string normalize(std::string_view text) const;
  void encode_piece(size_t step, std::string_view piece, bool starts_document, Buffer<TokenId>& ids) const;

  Steps steps_;
  std::vector<Normalizer> normalizers_;
  std::vector<PreTokenizer> pre_tokenizers_;
  std::unique_ptr<Model> model_;
  Vocabulary vocabulary_;
  std::vector<AddedToken> added_tokens_;
  AddedTokenFinder raw_finder_;
  AddedTokenFinder normalized_finder_;
};

}  // namespace corpusmill
