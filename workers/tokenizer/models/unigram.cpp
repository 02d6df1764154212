#include "tokenizer/models/unigram.h"

#include <fmt/compile.h>

#include <cmath>
#include <limits>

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

template <typename ForEachToken>
void Unigram::cover(std::string_view piece, const ForEachToken& for_each_token, Buffer<TokenId>& ids) const {
  /// The best cover of the text up to a position, by its last token.
  struct Cover {
    double score = -std::numeric_limits<double>::infinity();
    uint64_t last = 0;  ///< its size above its id

    TokenId id() const { return static_cast<TokenId>(last); }
    size_t size() const { return last >> 32; }
  };
  thread_local std::vector<Cover> all_covers;
  all_covers.assign(piece.size() + 1, {});
  Cover* const covers = all_covers.data();
  covers[0].score = 0;
  const Tables& known = tables();
  for (size_t start = 0, character = 0; start < piece.size(); start += character) {
    Cover* const here = &covers[start];
    const auto offer = [here, before = here->score](TokenId id, size_t size, double score) {
      // Without a branch, which could not be predicted.
      Cover& best = here[size];
      const uint64_t is_better = -(uint64_t{score + before > best.score} | uint64_t{best.last == 0});
      best.last ^= (best.last ^ (size << 32 | id)) & is_better;
      best.score = std::max(best.score, score + before);
    };
    character = decode(&piece[start]).size;
    bool is_known = false;
    for_each_token(start, [&](TokenId id, size_t size) {
      offer(id, size, known.scores[id]);
      is_known |= size == character;
    });
    if (is_known) continue;
    offer(unknown_, character, known.unknown_score);
    if (here[character].id() == kNoToken) refuse_unknown(piece.substr(start, character));
  }

  const size_t first = ids.size();
  for (size_t end = piece.size(), start = end; end > 0; end = start) {
    while (start > 0 && covers[start].id() == unknown_) start -= covers[start].size();
    if (start == end) {
      ids.push_back(covers[end].id());
      start -= covers[end].size();
    } else {
      const size_t added = ids.size();
      add_unknown(piece.substr(start, end - start), ids);
      std::reverse(ids.begin() + added, ids.end());
    }
  }
  std::reverse(ids.begin() + first, ids.end());
}

void Unigram::encode(std::string_view piece, Buffer<TokenId>& ids) const {
  const Trie& trie = tables().trie;
  cover(piece, [&](size_t start, const auto& visit) { trie.for_each_prefix(piece.substr(start), visit); }, ids);
}

void Unigram::Queue::add(std::string_view piece, Buffer<TokenId>& ids) {
  if (piece.size() > kBytes / 2) {
    model_->encode(piece, ids);
    return;
  }
  if (text_.size() + piece.size() > kBytes) finish(ids);
  const auto begin = static_cast<uint16_t>(text_.size());
  text_.append(piece);
  const auto end = static_cast<uint16_t>(text_.size());
  pieces_.push_back({begin, end, ids.size()});
  Walk* walk = walks_.spare(piece.size());
  for (uint16_t at = begin; at < end; ++at) {
    *walk = {Trie::kRoot, at, end};
    walk += is_continuation(text_[at]) ? 0 : 1;
  }
  walks_.end_at(walk);
  ids.end_at(std::fill_n(ids.spare(piece.size()), piece.size(), kNoToken));
}

void Unigram::Queue::finish(Buffer<TokenId>& ids) {
  const Tables& known = model_->tables();
  matches_.resize((std::min(known.longest_token, kBytes) + 1) * kBytes);
  std::array<uint16_t, kBytes> found{};
  for (uint32_t size = 1; !walks_.empty(); ++size) {
    Walk* left = walks_.data();
    for (const auto [parent, start, end] : walks_) {
      const Trie::Node node = known.trie.child(parent, text_[start + size - 1]);
      const uint32_t exists = -uint32_t{node != Trie::kNowhere};
      const TokenId id = known.trie.id_at(node & exists) | ~exists;
      const uint32_t is_token = id != kNoToken ? 1 : 0;
      matches_[found[start] * kBytes + start] = {id, size};
      found[start] = static_cast<uint16_t>(found[start] + is_token);
      prefetch_line(&known.scores[id & -is_token]);
      known.trie.expect_child(node & exists, text_[start + size]);
      *left = {node, start, end};
      left += exists & uint32_t{start + size < end};
    }
    walks_.end_at(left);
  }
  for (const Piece& piece : pieces_) {
    const auto for_each_token = [&](size_t offset, const auto& visit) {
      const size_t start = piece.begin + offset;
      for (size_t index = 0; index < found[start]; ++index) {
        visit(matches_[index * kBytes + start].id, matches_[index * kBytes + start].size);
      }
    };
    own_ids_.clear();
    model_->cover({&text_[piece.begin], &text_[piece.end]}, for_each_token, own_ids_);
    std::ranges::copy(own_ids_, &ids[piece.first_id]);
  }
  text_.clear();
  pieces_.clear();
}

void Unigram::add_unknown(std::string_view text, Buffer<TokenId>& ids) const {
  const TokenId whole = vocabulary().find(text);
  if (whole != kNoToken || !falls_back_to_bytes_ || !bytes_.append(text, ids)) {
    ids.push_back(whole != kNoToken ? whole : unknown_);
  }
}

}  // namespace corpusmill
