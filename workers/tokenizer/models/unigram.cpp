#include "tokenizer/models/unigram.h"

#include <fmt/compile.h>

#include <cmath>

#include "base/unicode/utf8.h"
#include "tokenizer/models/tokenizer_file.h"

namespace corpusmill {
namespace {

/// Hugging Face reads a number as its digits divided by a power of ten, which rounds twice. The last bit decides
/// between equally good covers, such as "a" "aa" and "aa" "a".
double as_hugging_face_reads(double score) {
  std::array<char, 32> text;
  const char* const end = fmt::format_to(text.data(), FMT_COMPILE("{}"), std::abs(score));
  uint64_t digits = 0;
  int exponent = 0;
  const char* at = text.data();
  for (bool is_fraction = false; at != end && *at != 'e'; ++at) {
    if (*at != '.') digits = 10 * digits + static_cast<uint64_t>(*at - '0');
    exponent -= is_fraction ? 1 : 0;
    is_fraction = is_fraction || *at == '.';
  }
  if (at != end) exponent += std::stoi(std::string(at + 1, end));
  const double scale = std::pow(10.0, std::abs(exponent));
  return std::copysign(exponent < 0 ? static_cast<double>(digits) / scale : static_cast<double>(digits) * scale, score);
}

/// The tokens that start at each of some characters. Each step down a trie waits for memory, so all the searches take
/// their steps in turn.
class TokenSearch {
 public:
  /// Searches from up to kStarts characters, the first of which is at `offset`.
  void run(const Trie& trie, size_t longest_token, std::string_view piece, size_t offset) {
    stride_ = longest_token + 1;
    matches_.resize(kStarts * stride_);
    for (count_ = 0; count_ < kStarts && offset < piece.size(); offset += decode(&piece[offset]).size, ++count_) {
      starts_[count_] = offset;
      found_[count_] = 0;
      walks_[count_] = {Trie::kRoot, static_cast<uint32_t>(count_)};
    }
    starts_[count_] = offset;
    for (size_t size = 1, walking = count_; walking > 0; ++size) {
      size_t left = 0;
      for (const auto [parent, start] : std::span(walks_).first(walking)) {
        const Trie::Node node = trie.child(parent, piece[starts_[start] + size - 1]);
        const uint32_t exists = node != Trie::kNowhere ? UINT32_MAX : 0;
        const TokenId id = trie.id_at(node & exists) | ~exists;
        matches_[start * stride_ + found_[start]] = {id, size};
        found_[start] += id != kNoToken ? 1 : 0;
        walks_[left] = {node, start};
        left += exists & (starts_[start] + size < piece.size() ? 1 : 0);
      }
      walking = left;
    }
  }

  size_t count() const { return count_; }
  /// After the last comes the end of its character.
  size_t start(size_t index) const { return starts_[index]; }
  /// The shortest first.
  std::span<const Trie::Match> matches(size_t index) const { return {&matches_[index * stride_], found_[index]}; }

 private:
  static constexpr size_t kStarts = 32;

  struct Walk {
    Trie::Node node;
    uint32_t start;
  };

  std::array<size_t, kStarts + 1> starts_{};
  std::array<size_t, kStarts> found_{};
  std::array<Walk, kStarts> walks_{};
  Buffer<Trie::Match> matches_;
  size_t stride_ = 0;
  size_t count_ = 0;
};

}  // namespace

Unigram::Unigram(const TokenizerFile& file)
    : Model(Vocabulary(file)), falls_back_to_bytes_(file.model().value("byte_fallback", false)), bytes_(vocabulary()) {
  for (const auto entry : file.vocab().get_array()) written_scores_.push_back(entry.at(1));
  const Json unknown = file.model().value("unk_id", Json());
  if (!unknown.is_null()) unknown_ = unknown;
  if (written_scores_.empty() || (!unknown.is_null() && unknown_ >= written_scores_.size())) {
    throw Error(Cause::usage, "its Unigram model's unk_id {} is not among its {} tokens", unknown.dump(),
                written_scores_.size());
  }
}

const Unigram::Tables& Unigram::tables() const {
  std::call_once(indexed_, [this] {
    std::vector<Trie::Entry> entries;
    entries.reserve(vocabulary().size());
    for (const std::string& token : vocabulary().tokens()) {
      entries.push_back({token, static_cast<TokenId>(entries.size())});
      tables_.longest_token = std::max(tables_.longest_token, token.size());
    }
    tables_.trie = Trie(std::move(entries));
    tables_.scores.resize(written_scores_.size());
    std::ranges::transform(written_scores_, tables_.scores.begin(), as_hugging_face_reads);
    constexpr double kUnknownPenalty = 10;
    tables_.unknown_score = std::ranges::min(tables_.scores) - kUnknownPenalty;
  });
  return tables_;
}

void Unigram::encode(std::string_view piece, Buffer<TokenId>& ids) const {
  /// The best cover of the text up to a position, by its last token.
  struct Cover {
    double score = 0;
    TokenId id = kNoToken;
    uint32_t size = 0;
  };
  thread_local std::vector<Cover> covers;
  thread_local TokenSearch search;
  const Tables& known = tables();
  covers.assign(piece.size() + 1, {});
  for (size_t offset = 0; offset < piece.size(); offset = search.start(search.count())) {
    search.run(known.trie, known.longest_token, piece, offset);
    for (size_t index = 0; index < search.count(); ++index) {
      Cover* const here = &covers[search.start(index)];
      const auto offer = [here, before = here->score](TokenId id, size_t size, double score) {
        // Without a branch, so that the scores are fetched side by side.
        const std::array<Cover, 2> choices = {here[size], {score + before, id, static_cast<uint32_t>(size)}};
        here[size] = choices[static_cast<size_t>(choices[0].size == 0) | static_cast<size_t>(choices[1].score > choices[0].score)];
      };
      const std::span<const Trie::Match> matches = search.matches(index);
      for (const auto [id, size] : matches) offer(id, size, known.scores[id]);
      const size_t character = search.start(index + 1) - search.start(index);
      if (!matches.empty() && matches.front().size == character) continue;
      offer(unknown_, character, known.unknown_score);
      if (here[character].id == kNoToken) refuse_unknown(piece.substr(search.start(index), character));
    }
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
