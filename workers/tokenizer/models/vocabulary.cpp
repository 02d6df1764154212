#include "tokenizer/models/vocabulary.h"

#include <charconv>

#include "base/checksum.h"

namespace corpusmill {

Vocabulary::Vocabulary(const Json& vocab) {
  ids_.reserve(vocab.size());
  if (vocab.is_array()) {
    for (const Json& entry : vocab) add(entry.at(0), static_cast<TokenId>(size()));
  } else {
    for (const auto& [token, id] : vocab.get_ref<const Json::object_t&>()) add(token, id);
  }
}

const std::string& Vocabulary::at(TokenId id) const {
  if (id >= tokens_.size()) {
    throw Error(Cause::bad_input, "the tokenizer has no id {}; its ids are below {}", id, tokens_.size());
  }
  return tokens_[id];
}

void Vocabulary::add(const std::string& token, TokenId id) {
  if (id >= kIdLimit) {
    throw Error(Cause::usage, "its token \"{}\" has id {}; ids must be below {}", token, id, kIdLimit);
  }
  if (id >= tokens_.size()) tokens_.resize(id + 1);
  tokens_[id] = token;
  ids_[token] = id;
}

std::string Vocabulary::digest() const {
  std::string joined;
  for (const std::string& token : tokens_) joined.append(token).push_back('\0');
  return checksum_of(joined);
}

ByteTokens::ByteTokens(const Vocabulary& vocabulary) {
  for (size_t byte = 0; byte < ids_.size(); ++byte) ids_[byte] = vocabulary.find(fmt::format("<0x{:02X}>", byte));
}

bool ByteTokens::append(std::string_view text, Buffer<TokenId>& ids) const {
  TokenId* out = ids.spare(text.size());
  for (const char byte : text) {
    const TokenId id = ids_[static_cast<uint8_t>(byte)];
    if (id == kNoToken) return false;
    *out++ = id;
  }
  ids.end_at(out);
  return true;
}

std::optional<char> byte_of_token(std::string_view token) {
  uint8_t byte = 0;
  if (token.size() != 6 || !token.starts_with("<0x") || !token.ends_with('>')) return std::nullopt;
  return std::from_chars(&token[3], &token[5], byte, 16).ptr == &token[5] ? std::optional(static_cast<char>(byte))
                                                                          : std::nullopt;
}

}  // namespace corpusmill
