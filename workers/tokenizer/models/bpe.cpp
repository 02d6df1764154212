#include "tokenizer/models/bpe.h"

#include <ranges>

#include "base/unicode/utf8.h"
#include "tokenizer/models/merge_queue.h"
#include "tokenizer/models/tokenizer_file.h"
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
    throw Error(Cause::usage, "its BPE model has a dropout, which gives other ids each time. Set that to null");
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

std::vector<MergeTable::Merge> merges_of(const TokenizerFile& file, const Vocabulary& vocabulary, size_t prefix_size) {
  const simdjson::dom::array entries = file.merges();
  std::vector<MergeTable::Merge> merges;
  // A key holds a rank in 25 bits, and simdjson counts no further than this.
  if (entries.size() >= 0xFFFFFF) throw Error(Cause::usage, "its BPE model has over 16 million merges");
  merges.reserve(entries.size());
  std::vector<std::pair<std::string_view, std::string_view>> pairs;
  pairs.reserve(entries.size());
  for (const simdjson::dom::element entry : entries) {
    const std::string_view first = entry.is_string() ? entry : entry.at(0).value();
    // Older files write "left right".
    const size_t space = entry.is_string() ? first.find(' ') : first.size();
    pairs.emplace_back(first.substr(0, space),
                       entry.is_string() ? first.substr(space + 1) : entry.at(1).get_string().value());
  }
  Buffer<char> joined;
  const auto join = [&](size_t index) {
    const auto [left, right] = pairs[index];
    joined.clear();
    joined.append(left);
    joined.append(right.substr(std::min(prefix_size, right.size())));
    return joined.bytes();
  };
  for (size_t index = 0; index < pairs.size(); ++index) {
    const size_t later = std::min(index + 8, pairs.size() - 1);
    for (const std::string_view token : {pairs[later].first, pairs[later].second, join(later)}) {
      vocabulary.expect(token);
    }
    merges.push_back({required(vocabulary, pairs[index].first), required(vocabulary, pairs[index].second),
                      static_cast<uint32_t>(index), required(vocabulary, join(index))});
  }
  return merges;
}

}  // namespace

Bpe::Bpe(const TokenizerFile& file)
    : Model(Vocabulary(file)),
      options_(options_of(file.model(), vocabulary())),
      merges_(merges_of(file, vocabulary(), options_.continuation_prefix.size())),
      bytes_(vocabulary()) {}

Bpe::Bpe(Vocabulary tokens, Options options, std::vector<MergeTable::Merge> merges)
    : Model(std::move(tokens)), options_(std::move(options)), merges_(std::move(merges)), bytes_(vocabulary()) {}

const MergeTable& Bpe::table() const {
  std::call_once(tabled_, [this] { table_ = MergeTable(merges_); });
  return table_;
}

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
  table().apply_plainly(ids, first);
}

PieceEncoder Bpe::tuned_without_merging() const {
  if (!covers_all_characters()) {
    return [this](std::string_view piece, Buffer<TokenId>& ids) {
      if (!add_whole_piece(piece, ids)) add_characters(piece, ids);
    };
  }
  const auto characters = std::make_shared<std::vector<TokenId>>(0x110000, kNoToken);
  for (const auto& [token, id] : vocabulary().ids()) {
    if (count_characters(token) == 1) (*characters)[decode(token.data()).code] = id;
  }
  return [this, characters](std::string_view piece, Buffer<TokenId>& ids) {
    if (add_whole_piece(piece, ids)) return;
    for_each_character(piece, [&](char32_t code, std::string_view bytes) {
      if (const TokenId id = (*characters)[code]; id != kNoToken) {
        ids.push_back(id);
      } else {
        bytes_.append(bytes, ids);
      }
    });
  };
}

PieceEncoder Bpe::tuned() const {
  return [add_symbols = tuned_without_merging(), queue = MergeQueue(table())](std::string_view piece,
                                                                              Buffer<TokenId>& ids) mutable {
    const size_t first = ids.size();
    add_symbols(piece, ids);
    queue.merge_now(ids, first);
  };
}

}  // namespace corpusmill
