#include "tokenizer/models/unigram.h"

#include <cmath>

#include "base/unicode/utf8.h"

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

Unigram::Unigram(const Json& definition)
    : Model(Vocabulary(definition.at("vocab"))),
      falls_back_to_bytes_(definition.value("byte_fallback", false)),
      bytes_(vocabulary()) {
  std::vector<Trie::Entry> entries;
  for (const Json& entry : definition.at("vocab")) {
    entries.push_back({entry.at(0), static_cast<TokenId>(scores_.size())});
    scores_.push_back(as_hugging_face_reads(entry.at(1)));
  }
  trie_ = Trie(std::move(entries));
  if (const Json unknown = definition.value("unk_id", Json()); !unknown.is_null()) unknown_ = unknown;
  if (unknown_ >= scores_.size()) {
    throw Error(Cause::usage, "its Unigram model has no unk_id, so some text could not be encoded");
  }
  constexpr double kUnknownPenalty = 10;
  unknown_score_ = std::ranges::min(scores_) - kUnknownPenalty;
}

void Unigram::encode(std::string_view piece, Buffer<TokenId>& ids) const {
  /// The best cover of the text up to a position, by its last token.
  struct Cover {
    double score = 0;
    TokenId id = kNoToken;
    uint32_t size = 0;
  };
  thread_local std::vector<Cover> covers;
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
    trie_.for_each_prefix(piece.substr(start), [&](TokenId id, size_t size) {
      offer(id, size, scores_[id]);
      is_known = is_known || size == character;
    });
    if (!is_known) offer(unknown_, character, unknown_score_);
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
