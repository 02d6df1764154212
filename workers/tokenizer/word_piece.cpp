#include "tokenizer/word_piece.h"

#include "support/utf8.h"

namespace corpusmill {

WordPiece::WordPiece(const Json& definition)
    : Model(definition),
      unknown_(vocabulary().find(definition.at("unk_token").get<std::string>())),
      continuation_prefix_(definition.at("continuing_subword_prefix")),
      max_characters_(definition.at("max_input_chars_per_word")) {
  if (unknown_ == kNoToken) throw Error(Cause::usage, "its unk_token is not in its vocabulary");
}

void WordPiece::encode(std::string_view piece, Buffer<TokenId>& ids) const {
  const size_t first = ids.size();
  bool covered = count_characters(piece) <= max_characters_;
  std::string candidate;
  for (size_t start = 0, end = 0; covered && start < piece.size(); start = end) {
    TokenId id = kNoToken;
    for (end = piece.size(); end > start; end = character_start(piece, end - 1)) {
      candidate.assign(start == 0 ? "" : continuation_prefix_).append(piece, start, end - start);
      if (id = vocabulary().find(candidate); id != kNoToken) break;
    }
    covered = id != kNoToken;
    ids.push_back(id);
  }
  if (covered) return;
  ids.resize(first);
  ids.push_back(unknown_);
}

}  // namespace corpusmill
