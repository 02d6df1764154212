#include "tokenizer/models/word_piece.h"

#include "base/unicode/utf8.h"
#include "tokenizer/models/tokenizer_file.h"
#include "tokenizer/text/byte_level.h"
#include "tokenizer/text/trie.h"

namespace corpusmill {

WordPiece::WordPiece(const TokenizerFile& file)
    : Model(Vocabulary(file)),
      unknown_(vocabulary().find(file.model().at("unk_token").get<std::string>())),
      continuation_prefix_(file.model().at("continuing_subword_prefix")),
      max_characters_(file.model().at("max_input_chars_per_word")) {
  if (unknown_ == kNoToken) {
    throw Error(Cause::usage, "its unk_token {} is not among its {} tokens", file.model().at("unk_token").dump(),
                vocabulary().size());
  }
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

PieceEncoder WordPiece::tuned() const { return with_trie(false); }
PieceEncoder WordPiece::tuned_for_bytes() const { return with_trie(true); }

PieceEncoder WordPiece::with_trie(bool takes_bytes) const {
  std::vector<Trie::Entry> entries;
  for (const auto& [token, id] : vocabulary().ids()) {
    if (auto key = takes_bytes ? from_byte_level(token) : std::string(token)) entries.push_back({std::move(*key), id});
  }
  const auto trie = std::make_shared<const Trie>(std::move(entries));
  Trie::Node continuation = Trie::kRoot;
  for (const char byte : continuation_prefix_) {
    if (continuation != Trie::kNowhere) continuation = trie->child(continuation, byte);
  }
  return [this, trie, continuation, takes_bytes](std::string_view piece, Buffer<TokenId>& ids) {
    if (piece.size() > max_characters_ && (takes_bytes || count_characters(piece) > max_characters_)) {
      ids.push_back(unknown_);
      return;
    }
    TokenId* out = ids.spare(piece.size());
    for (Trie::Node start = Trie::kRoot; !piece.empty(); start = continuation) {
      const Trie::Match match = start != Trie::kNowhere ? trie->longest_prefix(piece, start) : Trie::Match{};
      if (match.size == 0) {
        ids.push_back(unknown_);
        return;
      }
      *out++ = match.id;
      piece.remove_prefix(match.size);
    }
    ids.end_at(out);
  };
}

}  // namespace corpusmill
