#include "tokenizer/training/bpe_trainer.h"

#include <future>
#include <queue>
#include <ranges>

#include "base/error.h"
#include "tokenizer/text/byte_level.h"

namespace corpusmill {
namespace {

constexpr uint32_t kNone = UINT32_MAX;

/// Each symbol knows the pair that it starts and each pair where it occurs, so a merge needs no search and no hashing.
/// That works because all occurrences of a pair come into being together, when the later of its tokens is made.
class Trainer {
 public:
  Trainer(std::vector<std::string> special_tokens, uint64_t min_frequency)
      : min_frequency_(std::max<uint64_t>(min_frequency, 1)) {
    for (std::string& token : special_tokens) id_for(std::move(token));
    std::vector<std::pair<std::string, size_t>> alphabet;
    for (size_t byte = 0; byte < 256; ++byte) {
      alphabet.emplace_back(byte_level_token(byte), byte);
    }
    std::ranges::sort(alphabet);
    for (auto& [token, byte] : alphabet) id_of_byte_[byte] = id_for(std::move(token));
  }

  LearnedVocabulary run(const WordCounts& words, size_t vocabulary_size) {
    load(words);
    while (learned_.tokens.size() < vocabulary_size && !queue_.empty()) {
      Candidate best = queue_.top();
      queue_.pop();
      const uint64_t count = counts_[best.pair];
      if (count == best.count) {
        merge(best.pair);
      } else if (count >= min_frequency_) {
        // Counts only fall, so a stale one can wait until it reaches the top.
        best.count = count;
        queue_.push(best);
      }
    }
    return std::move(learned_);
  }

 private:
  /// One for each byte of each word, and one without a token between two words. A token is written in the first and the
  /// last that it covers, so its size leads to its neighbours.
  struct Symbol {
    uint64_t weight;
    TokenId token;
    uint32_t pair;  ///< of the token that starts here and the next, unless that pair is too rare to matter
  };

  struct Pair {
    TokenId left;
    TokenId right;
    /// In `positions_`, ascending. Some may have moved on to other pairs.
    size_t begin = 0;
    size_t end = 0;
  };

  /// A pair that the current merge has made.
  struct NewPair {
    TokenId left;
    TokenId right;
    uint64_t count = 0;
    uint32_t occurrences = 0;
    uint32_t number = kNone;  ///< once it is known to be frequent enough
  };

  struct Candidate {
    uint64_t count;
    TokenId left;
    TokenId right;
    uint32_t pair;
    bool operator<(const Candidate& other) const {
      return std::tie(count, other.left, other.right) < std::tie(other.count, left, right);
    }
  };

  TokenId id_for(std::string token) {
    const auto [entry, added] = ids_.try_emplace(token, static_cast<TokenId>(learned_.tokens.size()));
    if (added) learned_.tokens.push_back(std::move(token));
    return entry->second;
  }

  void load(const WordCounts& words) {
    size_t total = 1;
    words.for_each([&](std::string_view word, uint64_t) { total += word.size() + 1; });
    if (total >= kNone) throw Error(Cause::usage, "too many distinct words to train on; lower tokenizer.memory_mb");
    symbols_.reserve(total);
    positions_.reserve(3 * total);
    // Fresh pages take as long to get as to fill, so another thread asks for them. It is only a hint.
    const auto populated =
        std::async(std::launch::async, [symbols = symbols_.data(), positions = positions_.data(), total] {
          constexpr int kPopulateWrite = 23;  // MADV_POPULATE_WRITE, which older headers lack
          madvise(symbols, total * sizeof(Symbol), kPopulateWrite);
          madvise(positions, 2 * total * sizeof(uint32_t), kPopulateWrite);
        });
    sizes_.assign(learned_.tokens.size(), 1);
    std::vector<uint32_t> pair_of_bytes(size_t{256} * 256, kNone);
    symbols_.push_back({0, kNoToken, kNone});
    words.for_each([&](std::string_view word, uint64_t count) {
      const auto start = static_cast<uint32_t>(symbols_.size());
      for (const char byte : word) symbols_.push_back({count, id_of_byte_[static_cast<uint8_t>(byte)], kNone});
      symbols_.push_back({0, kNoToken, kNone});
      for (uint32_t at = 0; at + 1 < word.size(); ++at) {
        join(start + at, symbols_[start + at + 1].token, pair_of_bytes[corpusmill::load<uint16_t>(&word[at])]);
      }
    });
    keep_frequent_pairs(std::views::iota(0U, static_cast<uint32_t>(total)), 0);
    populated.wait();
  }

  /// Counts the symbol at `at` and the token after it as the new pair `known`, which is made if it is kNone.
  void join(uint32_t at, TokenId right, uint32_t& known) {
    Symbol& symbol = symbols_[at];
    if (known == kNone) {
      known = static_cast<uint32_t>(new_pairs_.size());
      new_pairs_.push_back({symbol.token, right});
    }
    symbol.pair = static_cast<uint32_t>(pairs_.size()) + known;
    new_pairs_[known].count += symbol.weight;
    ++new_pairs_[known].occurrences;
  }

  void leave_pair(Symbol& symbol) {
    const uint32_t pair = std::exchange(symbol.pair, kNone);
    if (pair == kNone) return;
    (pair < pairs_.size() ? counts_[pair] : new_pairs_[pair - pairs_.size()].count) -= symbol.weight;
  }

  void merge(uint32_t pair) {
    const auto [left, right, begin, end] = pairs_[pair];
    const TokenId joined = id_for(learned_.tokens[left] + learned_.tokens[right]);
    learned_.merges.emplace_back(left, right);
    for (auto* by_token : {&pair_with_previous_, &pair_with_next_, &sizes_}) {
      by_token->resize(learned_.tokens.size(), kNone);
    }
    const uint32_t left_size = sizes_[left];
    const uint32_t size = sizes_[joined] = left_size + sizes_[right];
    joined_at_.clear();
    for (size_t index = begin; index < end; ++index) {
      const Symbol* later = &symbols_[positions_[std::min(index + 16, end - 1)]];
      prefetch_line(later - 1);
      prefetch_line(later + size);
      const uint32_t at = positions_[index];
      Symbol& symbol = symbols_[at];
      if (symbol.pair != pair) continue;
      leave_pair(symbol);
      leave_pair(symbols_[at + left_size]);
      symbol.token = symbols_[at + size - 1].token = joined;
      if (const TokenId previous = symbols_[at - 1].token; previous != kNoToken) {
        const uint32_t before = at - sizes_[previous];
        leave_pair(symbols_[before]);
        join(before, joined, pair_with_previous_[previous]);
        if (joined_at_.empty() || joined_at_.back() != before) joined_at_.push_back(before);
      }
      if (const TokenId next = symbols_[at + size].token; next != kNoToken) {
        join(at, next, pair_with_next_[next]);
        joined_at_.push_back(at);
      }
    }
    for (const NewPair& made : new_pairs_) pair_with_previous_[made.left] = pair_with_next_[made.right] = kNone;
    keep_frequent_pairs(joined_at_, pairs_.size());
  }

  /// Most new pairs are too rare ever to be merged, and forgetting them keeps the others in the cache.
  template <typename Positions>
  void keep_frequent_pairs(const Positions& joined_at, size_t first_new) {
    for (NewPair& made : new_pairs_) {
      if (made.count < min_frequency_) continue;
      made.number = static_cast<uint32_t>(pairs_.size());
      pairs_.push_back({made.left, made.right, positions_.size(), positions_.size()});
      counts_.push_back(made.count);
      positions_.resize(positions_.size() + made.occurrences);
      queue_.push({made.count, made.left, made.right, made.number});
    }
    for (const uint32_t at : joined_at) {
      uint32_t& pair = symbols_[at].pair;
      if (pair != kNone) pair = new_pairs_[pair - first_new].number;
      if (pair != kNone) positions_[pairs_[pair].end++] = at;
    }
    new_pairs_.clear();
  }

  uint64_t min_frequency_;
  LearnedVocabulary learned_;
  boost::unordered_flat_map<std::string, TokenId> ids_;
  std::array<TokenId, 256> id_of_byte_{};
  /// In bytes, by token.
  std::vector<uint32_t> sizes_;
  LargeTable<Symbol> symbols_;
  std::vector<Pair> pairs_;
  std::vector<uint64_t> counts_;  ///< by pair
  LargeTable<uint32_t> positions_;
  /// The symbols know them by their place after the end of `pairs_`.
  std::vector<NewPair> new_pairs_;
  std::vector<uint32_t> joined_at_;
  std::priority_queue<Candidate> queue_;
  /// During a merge, by neighbouring token: its pair with the new token.
  std::vector<uint32_t> pair_with_previous_;
  std::vector<uint32_t> pair_with_next_;
};

}  // namespace

LearnedVocabulary learn_byte_pairs(const WordCounts& words, std::vector<std::string> special_tokens,
                                   size_t vocabulary_size, uint64_t min_frequency) {
  return Trainer(std::move(special_tokens), min_frequency).run(words, vocabulary_size);
}

}  // namespace corpusmill
