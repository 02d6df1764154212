#include "tokenizer/models/bpe.h"

#include <ranges>

#include "base/unicode/utf8.h"
#include "tokenizer/steps/definition.h"
#include "tokenizer/text/byte_level.h"

namespace corpusmill {
namespace {

std::string text_or_empty(const Json& definition, const char* key) {
  const auto found = definition.find(key);
  return found == definition.end() || found->is_null() ? "" : found->get<std::string>();
}

TokenId required(const Vocabulary& vocabulary, std::string_view token) {
  const TokenId id = vocabulary.find(token);
  if (id == kNoToken) throw Error(Cause::usage, "its BPE model uses \"{}\", which is not in its vocabulary", token);
  return id;
}

Bpe::Options options_of(const Json& definition, const Vocabulary& vocabulary) {
  if (const Json dropout = definition.value("dropout", Json()); !dropout.is_null() && dropout != 0) {
    refuse_component("BPE option", "dropout");
  }
  std::string unknown = text_or_empty(definition, "unk_token");
  // A byte-level model often names one that it lacks, and never needs.
  if (vocabulary.find(unknown) == kNoToken && std::ranges::all_of(std::views::iota(0U, 256U), [&](size_t byte) {
        return vocabulary.find(byte_level_token(byte)) != kNoToken;
      })) {
    unknown.clear();
  }
  return {.unknown = unknown.empty() ? kNoToken : required(vocabulary, unknown),
          .fuses_unknown = definition.value("fuse_unk", false),
          .falls_back_to_bytes = definition.value("byte_fallback", false),
          .prefers_whole_pieces = definition.value("ignore_merges", false),
          .continuation_prefix = text_or_empty(definition, "continuing_subword_prefix"),
          .end_suffix = text_or_empty(definition, "end_of_word_suffix")};
}

std::vector<MergeTable::Merge> merges_of(const Json& definition, const Vocabulary& vocabulary, size_t prefix_size) {
  std::vector<MergeTable::Merge> merges;
  for (const Json& entry : definition.at("merges")) {
    // Older files write "left right".
    const std::string first = entry.is_string() ? entry : entry.at(0);
    const size_t space = entry.is_string() ? first.find(' ') : first.size();
    const std::string left = first.substr(0, space);
    const std::string right = entry.is_string() ? first.substr(space + 1) : entry.at(1).get<std::string>();
    merges.push_back({required(vocabulary, left), required(vocabulary, right), static_cast<uint32_t>(merges.size()),
                      required(vocabulary, left + right.substr(std::min(prefix_size, right.size())))});
  }
  return merges;
}

}  // namespace

Bpe::Bpe(const Json& definition)
    : Model(Vocabulary(definition.at("vocab"))),
      options_(options_of(definition, vocabulary())),
      merges_(merges_of(definition, vocabulary(), options_.continuation_prefix.size())),
      table_(merges_),
      bytes_(vocabulary()) {}

Bpe::Bpe(Vocabulary tokens, Options options, std::vector<MergeTable::Merge> merges)
    : Model(std::move(tokens)),
      options_(std::move(options)),
      merges_(std::move(merges)),
      table_(merges_),
      bytes_(vocabulary()) {}

bool Bpe::covers_all_characters() const {
  return options_.falls_back_to_bytes && bytes_.is_complete() && options_.continuation_prefix.empty() &&
         options_.end_suffix.empty();
}

bool Bpe::add_whole_piece(std::string_view piece, Buffer<TokenId>& ids) const {
  const TokenId whole = options_.prefers_whole_pieces ? vocabulary().find(piece) : kNoToken;
  if (whole != kNoToken) ids.push_back(whole);
  return whole != kNoToken;
}

void Bpe::add_characters(std::string_view piece, Buffer<TokenId>& ids) const {
  bool owes_unknown = false;
  std::string symbol;
  for (size_t start = 0, end = 0; start < piece.size(); start = end) {
    end = start + decode(&piece[start]).size;
    symbol.assign(start > 0 ? options_.continuation_prefix : "").append(piece, start, end - start);
    if (end == piece.size()) symbol += options_.end_suffix;
    const TokenId id = vocabulary().find(symbol);
    if (id == kNoToken && options_.falls_back_to_bytes && bytes_.append(symbol, ids)) continue;
    if (owes_unknown && (id != kNoToken || !options_.fuses_unknown)) ids.push_back(options_.unknown);
    owes_unknown = id == kNoToken && options_.unknown != kNoToken;
    if (id != kNoToken) ids.push_back(id);
  }
  if (owes_unknown) ids.push_back(options_.unknown);
}

void Bpe::encode(std::string_view piece, Buffer<TokenId>& ids) const {
  if (add_whole_piece(piece, ids)) return;
  const size_t first = ids.size();
  add_characters(piece, ids);
  table_.apply_plainly(ids, first);
}

PieceEncoder Bpe::tuned() const {
  std::vector<TokenId> by_character(covers_all_characters() ? 0x110000 : 0, kNoToken);
  for (const std::string& token : vocabulary().tokens()) {
    if (!by_character.empty() && count_characters(token) == 1) {
      by_character[decode(token.data()).code] = vocabulary().find(token);
    }
  }
  return [this, characters = std::make_shared<const std::vector<TokenId>>(std::move(by_character))](
             std::string_view piece, Buffer<TokenId>& ids) {
    if (add_whole_piece(piece, ids)) return;
    const size_t first = ids.size();
    if (characters->empty()) add_characters(piece, ids);
    for (size_t offset = 0; !characters->empty() && offset < piece.size();) {
      const auto [code, size] = decode(&piece[offset]);
      if (const TokenId id = (*characters)[code]; id != kNoToken) {
        ids.push_back(id);
      } else {
        bytes_.append(piece.substr(offset, size), ids);
      }
      offset += size;
    }
    table_.apply(ids, first);
  };
}

}  // namespace corpusmill
