#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/buffer.h"
#include "base/json.h"
#include "base/token.h"
#include "tokenizer/text/text_map.h"

namespace corpusmill {

/// Tokens and their ids, both ways.
class Vocabulary {
 public:
  Vocabulary() = default;
  /// From a model's "vocab": tokens with their ids, or a list of [token, score].
  explicit Vocabulary(const Json& vocab);

  void add(const std::string& token, TokenId id);
  /// kNoToken if there is none.
  TokenId find(std::string_view token) const {
    const auto found = ids_.find(token);
    return found == ids_.end() ? kNoToken : found->second;
  }
  /// In no particular order.
  const auto& ids() const { return ids_; }
  /// Indexed by id. An unused id has an empty token.
  const std::vector<std::string>& tokens() const { return tokens_; }
  /// Throws if there is no such id.
  const std::string& at(TokenId id) const;
  size_t size() const { return tokens_.size(); }
  /// The same for all tokenizers whose ids stand for the same tokens.
  std::string digest() const;

 private:
  std::vector<std::string> tokens_;
  TextMap<TokenId> ids_;
};

/// The tokens `<0x00>` to `<0xFF>`, which stand for bytes that no other token covers.
class ByteTokens {
 public:
  explicit ByteTokens(const Vocabulary& vocabulary);

  bool is_complete() const { return std::ranges::count(ids_, kNoToken) == 0; }
  /// Appends nothing, and returns false, if a byte has no token.
  bool append(std::string_view text, Buffer<TokenId>& ids) const;

 private:
  std::array<TokenId, 256> ids_{};
};

/// The byte that a token such as `<0x0A>` stands for.
std::optional<char> byte_of_token(std::string_view token);

}  // namespace corpusmill
