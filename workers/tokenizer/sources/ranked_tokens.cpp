#include "tokenizer/sources/ranked_tokens.h"

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <future>

#include "tokenizer/text/byte_level.h"
#include "tokenizer/text/regex.h"

namespace corpusmill {
namespace {

/// Finding a token's merge takes the square of its length. Real tokens have a few hundred bytes at most.
constexpr size_t kLongestRankedToken = 1024;

/// Nothing outside a token's bytes changes the order of the joins within them. So wherever tiktoken makes a token, it
/// does so from the same two parts as it would on that token alone, and one merge for each token is exact. Listing
/// every pair that spells it, as transformers does, would put an order on pairs that tiktoken ranks alike.
class MergeFinder {
 public:
  using Parts = std::pair<TokenId, TokenId>;

  /// By id. A token that no merge makes has kNoToken.
  static std::vector<Parts> find(const std::vector<RankedTokens::Token>& tokens, size_t ids) {
    std::vector<std::vector<const RankedTokens::Token*>> by_length(kLongestRankedToken + 1);
    for (const RankedTokens::Token& token : tokens) by_length[token.bytes.size()].push_back(&token);
    MergeFinder finder(by_length[1]);
    finder.joined_.reserve(tokens.size());
    std::vector<Parts> merges(ids, {kNoToken, kNoToken});
    for (const auto& group : std::span(by_length).subspan(2)) {
      for (const RankedTokens::Token* token : group) merges[token->id] = finder.add(*token);
    }
    return merges;
  }

 private:
  explicit MergeFinder(const std::vector<const RankedTokens::Token*>& bytes) {
    of_byte_.fill(kNoToken);
    for (const RankedTokens::Token* token : bytes) of_byte_[static_cast<uint8_t>(token->bytes[0])] = token->id;
    if (const auto* missing = std::ranges::find(of_byte_, kNoToken); missing != of_byte_.end()) {
      throw Error(Cause::usage, "it has no token for the byte {}. Replace it with a whole copy",
                  missing - of_byte_.begin());
    }
  }

  static uint64_t key(TokenId left, TokenId right) { return uint64_t{left} << 32 | right; }
  TokenId join(size_t left) const {
    const auto found = joined_.find(key(parts_[left], parts_[left + 1]));
    return found == joined_.end() ? kNoToken : found->second;
  }

  TokenId& of_two_bytes(const char* bytes) {
    return of_two_bytes_[size_t{static_cast<uint8_t>(bytes[0])} << 8 | static_cast<uint8_t>(bytes[1])];
  }

  /// All shorter tokens must have been added.
  Parts add(const RankedTokens::Token& token) {
    parts_.clear();
    joins_.clear();
    for (const char byte : token.bytes) parts_.push_back(of_byte_[static_cast<uint8_t>(byte)]);
    for (size_t left = 0; left + 1 < parts_.size(); ++left) joins_.push_back(of_two_bytes(&token.bytes[left]));
    if (parts_.size() == 2) of_two_bytes(token.bytes.data()) = token.id;
    while (parts_.size() > 2) {
      const auto best = std::ranges::min_element(joins_);
      if (*best == kNoToken) return {kNoToken, kNoToken};
      const auto left = static_cast<size_t>(best - joins_.begin());
      parts_[left] = *best;
      parts_.erase(parts_.begin() + (best - joins_.begin()) + 1);
      joins_.erase(best);
      if (parts_.size() == 2) break;
      if (left > 0) joins_[left - 1] = join(left - 1);
      if (left < joins_.size()) joins_[left] = join(left);
    }
    joined_.emplace(key(parts_[0], parts_[1]), token.id);
    return {parts_[0], parts_[1]};
  }

  std::array<TokenId, 256> of_byte_{};
  /// Half of all searches are for two bytes, and this table stays in the cache.
  std::vector<TokenId> of_two_bytes_ = std::vector<TokenId>(1 << 16, kNoToken);
  boost::unordered_flat_map<uint64_t, TokenId> joined_;
  std::vector<TokenId> parts_;
  std::vector<TokenId> joins_;  ///< what each part makes with the next
};

void add_once(std::string_view token, TokenId id, Vocabulary& vocabulary) {
  if (id < vocabulary.size() && !vocabulary.tokens()[id].empty()) {
    throw Error(Cause::usage, R"(two tokens, "{:.100}" and "{:.100}", have the id {})", vocabulary.tokens()[id], token,
                id);
  }
  if (vocabulary.find(token) != kNoToken) throw Error(Cause::usage, "it has the token \"{:.100}\" twice", token);
  vocabulary.add(token, id);
}

/// Added tokens stand in the model's vocabulary, since only there can they have any id. A piece of text that spelled
/// one would be taken for it.
void refuse_matched_special_tokens(const std::vector<Json>& added, const Json& pre_tokenizer) {
  if (!pre_tokenizer.contains("pretokenizers")) return;
  const Regex pattern = Regex::from_json(pre_tokenizer.at("pretokenizers").at(0).at("pattern"));
  for (const Json& token : added) {
    const std::string content = token.at("content");
    pattern.for_each_match(content, [&](size_t begin, size_t end) {
      if (end - begin < content.size() || !token.at("special").get<bool>()) return;
      throw Error(Cause::usage,
                  "its pattern keeps the special token {} in one piece, so a tokenizer.json would find that token in "
                  "ordinary text. Rename the token",
                  content);
    });
  }
}

}  // namespace

Conversion RankedTokens::convert() && {
  size_t ids = 0;
  for (const Token& token : tokens) {
    if (token.bytes.size() > kLongestRankedToken) {
      throw Error(Cause::usage, "its token {} has over {} bytes", token.id, kLongestRankedToken);
    }
    ids = std::max<size_t>(ids, token.id + 1);
  }
  // It takes as long as all the rest.
  auto merges = std::async(std::launch::async, MergeFinder::find, std::cref(tokens), ids);
  const auto names = std::make_shared<ConvertedNames>();
  Vocabulary& vocabulary = names->vocabulary;
  vocabulary.make_room(tokens.size() + added.size());
  Buffer<char> scratch;
  for (size_t index = 0; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    vocabulary.expect(spell_byte_level(tokens[std::min(index + 16, tokens.size() - 1)].bytes, scratch));
    add_once(spell_byte_level(token.bytes, scratch), token.id, vocabulary);
  }
  for (const Json& token : added) {
    const auto id = static_cast<TokenId>(std::min<uint64_t>(token.at("id").get<uint64_t>(), kNoToken));
    const std::string content = token.at("content");
    if (content.empty()) throw Error(Cause::usage, "its special token {} is empty", id);
    add_once(content, id, vocabulary);
    if (token.at("special").get<bool>()) names->special_ids.push_back(id);
  }
  refuse_matched_special_tokens(added, pre_tokenizer);

  names->pre_tokenizer = pre_tokenizer;

  BpeText model;
  const auto& spellings = vocabulary.tokens();
  for (TokenId id = 0; id < vocabulary.size(); ++id) {
    if (!spellings[id].empty()) model.add_token(spellings[id], id);
  }
  for (const auto& [left, right] : merges.get()) {
    if (left != kNoToken) model.add_merge(spellings[left], spellings[right]);
  }
  return {model.within({{"added_tokens", std::move(added)},
                        {"pre_tokenizer", std::move(pre_tokenizer)},
                        {"decoder", byte_level_step(false, true)},
                        {"model", {{"ignore_merges", true}}}}),
          names};
}

}  // namespace corpusmill
