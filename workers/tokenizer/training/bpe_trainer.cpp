#include "tokenizer/training/bpe_trainer.h"

#include <queue>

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
      const uint64_t count = pairs_[best.pair].count;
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
  struct Symbol {
    uint64_t weight;
    TokenId token;
    uint32_t previous;
    uint32_t next;
    uint32_t pair;  ///< of this symbol and the next
  };
  struct Pair {
    TokenId left;
    TokenId right;
    uint64_t count = 0;
    std::vector<uint32_t> positions{};  ///< ascending; some may have moved on to other pairs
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
    size_t total = 0;
    words.for_each([&](std::string_view word, uint64_t) { total += word.size(); });
    if (total >= kNone) throw Error(Cause::usage, "too many distinct words to train on; lower tokenizer.memory_mb");
    symbols_.reserve(total);
    std::vector<uint32_t> pair_of_bytes(size_t{256} * 256, kNone);
    words.for_each([&](std::string_view word, uint64_t count) {
      for (size_t i = 0; i < word.size(); ++i) {
        const auto at = static_cast<uint32_t>(symbols_.size());
        const auto byte = static_cast<uint8_t>(word[i]);
        symbols_.push_back(
            {count, id_of_byte_[byte], i > 0 ? at - 1 : kNone, i + 1 < word.size() ? at + 1 : kNone, kNone});
        if (i > 0) join(at - 1, pair_of_bytes[static_cast<uint8_t>(word[i - 1]) * size_t{256} + byte]);
      }
    });
    enqueue_from(0);
  }

  /// Counts the symbol at `at` and the next as the pair `known`, which is made if it is kNone.
  void join(uint32_t at, uint32_t& known) {
    Symbol& symbol = symbols_[at];
    if (known == kNone) {
      known = static_cast<uint32_t>(pairs_.size());
      pairs_.push_back({symbol.token, symbols_[symbol.next].token});
    }
    symbol.pair = known;
    pairs_[known].count += symbol.weight;
    pairs_[known].positions.push_back(at);
  }

  void leave_pair(Symbol& symbol) {
    if (symbol.pair != kNone) pairs_[std::exchange(symbol.pair, kNone)].count -= symbol.weight;
  }

  void merge(uint32_t pair) {
    const TokenId left = pairs_[pair].left;
    const TokenId right = pairs_[pair].right;
    const TokenId joined = id_for(learned_.tokens[left] + learned_.tokens[right]);
    learned_.merges.emplace_back(left, right);
    pair_with_previous_.resize(learned_.tokens.size(), kNone);
    pair_with_next_.resize(learned_.tokens.size(), kNone);

    const size_t first_new = pairs_.size();
    const std::vector<uint32_t> positions = std::move(pairs_[pair].positions);
    for (size_t i = 0; i < positions.size(); ++i) {
      __builtin_prefetch(&symbols_[positions[std::min(i + 8, positions.size() - 1)]]);
      const uint32_t at = positions[i];
      Symbol& symbol = symbols_[at];
      if (symbol.pair != pair) continue;
      Symbol& absorbed = symbols_[symbol.next];
      leave_pair(symbol);
      leave_pair(absorbed);
      symbol.token = joined;
      symbol.next = absorbed.next;
      if (symbol.previous != kNone) {
        leave_pair(symbols_[symbol.previous]);
        join(symbol.previous, pair_with_previous_[symbols_[symbol.previous].token]);
      }
      if (symbol.next != kNone) {
        symbols_[symbol.next].previous = at;
        join(at, pair_with_next_[symbols_[symbol.next].token]);
      }
    }
    for (size_t added = first_new; added < pairs_.size(); ++added) {
      pair_with_previous_[pairs_[added].left] = pair_with_next_[pairs_[added].right] = kNone;
    }
    enqueue_from(first_new);
  }

  void enqueue_from(size_t first) {
    for (size_t index = first; index < pairs_.size(); ++index) {
      Pair& pair = pairs_[index];
      if (pair.count >= min_frequency_) {
        queue_.push({pair.count, pair.left, pair.right, static_cast<uint32_t>(index)});
      } else {
        pair.positions = std::vector<uint32_t>();
      }
    }
  }

  uint64_t min_frequency_;
  LearnedVocabulary learned_;
  boost::unordered_flat_map<std::string, TokenId> ids_;
  std::array<TokenId, 256> id_of_byte_{};
  std::vector<Symbol> symbols_;
  std::vector<Pair> pairs_;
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
