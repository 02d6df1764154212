#include "tokenizer/vocabulary.h"

namespace corpusmill {

Vocabulary::Vocabulary(const Json& vocab) {
  ids_.reserve(vocab.size());
  for (const auto& [token, id] : vocab.items()) add(token, id);
}

void Vocabulary::add(const std::string& token, TokenId id) {
  // The word cache keeps a count in the top byte of an id.
  constexpr TokenId kIdLimit = TokenId{1} << 24;
  if (id >= kIdLimit)
    throw Error(Cause::usage, "its token \"{}\" has id {}; ids must be below {}", token, id, kIdLimit);
  if (id >= tokens_.size()) tokens_.resize(id + 1);
  tokens_[id] = token;
  ids_[token] = id;
}

}  // namespace corpusmill
