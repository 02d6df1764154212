#include "tokenizer/models/unigram.h"

#include <cmath>

#include "base/unicode/utf8.h"
#include "tokenizer/models/tokenizer_file.h"

namespace corpusmill {
namespace {

/// Hugging Face reads a number as its digits divided by a power of ten, which rounds twice. The last bit decides
/// between equally good covers, such as "a" "aa" and "aa" "a".
double as_hugging_face_reads(double score) {
  std::string text = fmt::format("{}", std::abs(score));
  int exponent = 0;
  if (const size_t letter = text.find('e'); letter != std::string::npos) {
    exponent = std::stoi(text.substr(letter + 1));
    text.resize(letter);
  }
  if (const size_t point = text.find('.'); point != std::string::npos) {
    exponent -= static_cast<int>(text.size() - point - 1);
    text.erase(point, 1);
  }
  const auto digits = static_cast<double>(std::stoull(text));
  const double scale = std::pow(10.0, std::abs(exponent));
  return std::copysign(exponent < 0 ? digits / scale : digits * scale, score);
}

}  // namespace

Unigram::Unigram(const TokenizerFile& file)
    : Model(Vocabulary(file)), falls_back_to_bytes_(file.model().value("byte_fallback", false)), bytes_(vocabulary()) {
  for (const auto entry : file.vocab().get_array()) scores_.push_back(as_hugging_face_reads(entry.at(1)));
  const Json unknown = file.model().value("unk_id", Json());
  if (!unknown.is_null()) unknown_ = unknown;
  if (scores_.empty() || (!unknown.is_null() && unknown_ >= scores_.size())) {
    throw Error(Cause::usage, "its Unigram model's unk_id {} is not among its {} tokens", unknown.dump(), scores_.size());
  }
  constexpr double kUnknownPenalty = 10;
  unknown_score_ = std::ranges::min(scores_) - kUnknownPenalty;
}

const Trie& Unigram::trie() const {
  std::call_once(indexed_, [this] {
    std::vector<Trie::Entry> entries;
    entries.reserve(scores_.size());
    for (const std::string& token : vocabulary().tokens()) {
      entries.push_back({token, static_cast<TokenId>(entries.size())});
    }
    trie_ = Trie(std::move(entries));
  });
  return trie_;
}

void Unigram::encode(std::string_view piece, Buffer<TokenId>& ids) const {
  /// The best cover of the text up to a position, by its last token.
  struct Cover {
    double score = 0;
    TokenId id = kNoToken;
    uint32_t size = 0;
  };
  thread_local std::vector<Cover> covers;
  const Trie& tokens = trie();
  covers.assign(piece.size() + 1, {});
  for (size_t start = 0, character = 0; start < piece.size(); start += character) {
    Cover* const here = &covers[start];
    const auto offer = [here, before = here->score](TokenId id, size_t size, double score) {
      if (here[size].size == 0 || score + before > here[size].score) {
        here[size] = {score + before, id, static_cast<uint32_t>(size)};
      }
    };
    character = decode(&piece[start]).size;
    bool is_known = false;
    tokens.for_each_prefix(piece.substr(start), [&](TokenId id, size_t size) {
      offer(id, size, scores_[id]);
      is_known = is_known || size == character;
    });
    if (is_known) continue;
    offer(unknown_, character, unknown_score_);
    if (here[character].id == kNoToken) refuse_unknown(piece.substr(start, character));
  }

  const size_t first = ids.size();
  for (size_t end = piece.size(), start = end; end > 0; end = start) {
    while (start > 0 && covers[start].id == unknown_) start -= covers[start].size;
    if (start == end) {
      ids.push_back(covers[end].id);
      start -= covers[end].size;
    } else {
      const size_t added = ids.size();
      add_unknown(piece.substr(start, end - start), ids);
      std::reverse(ids.begin() + added, ids.end());
    }
  }
  std::reverse(ids.begin() + first, ids.end());
}

void Unigram::add_unknown(std::string_view text, Buffer<TokenId>& ids) const {
  const TokenId whole = vocabulary().find(text);
  if (whole != kNoToken || !falls_back_to_bytes_ || !bytes_.append(text, ids)) {
    ids.push_back(whole != kNoToken ? whole : unknown_);
  }
}

}  // namespace corpusmill
