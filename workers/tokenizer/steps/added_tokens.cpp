#include "tokenizer/steps/added_tokens.h"

#include <bit>

#include "base/simd.h"
#include "base/unicode/utf8.h"
#include "tokenizer/text/character_classes.h"

namespace corpusmill {
namespace {

/// With more, looking at each byte is faster than comparing a block with each.
constexpr size_t kMostStarts = 24;

bool is_word_at(std::string_view text, size_t offset) {
  return offset < text.size() && characters::word().contains(decode(&text[character_start(text, offset)]).code);
}

bool is_space_at(std::string_view text, size_t offset) {
  return characters::whitespace().contains(decode(&text[character_start(text, offset)]).code);
}

}  // namespace

AddedToken AddedToken::from_json(const Json& token) {
  return {.content = token.at("content"),
          .id = kNoToken,
          .special = token.value("special", false),
          .normalized = token.value("normalized", false),
          .single_word = token.value("single_word", false),
          .takes_space_before = token.value("lstrip", false),
          .takes_space_after = token.value("rstrip", false)};
}

AddedTokenFinder::AddedTokenFinder(std::vector<AddedToken> tokens) : tokens_(std::move(tokens)) {
  std::erase_if(tokens_, [](const AddedToken& token) { return token.content.empty(); });
  std::vector<Trie::Entry> entries;
  for (const AddedToken& token : tokens_) {
    entries.push_back({token.content, static_cast<TokenId>(entries.size())});
    first_bytes_.set(static_cast<uint8_t>(token.content.front()));
    if (std::ranges::count(starts_, token.content.substr(0, 2)) == 0 && starts_.size() <= kMostStarts) {
      starts_.push_back(token.content.substr(0, 2));
    }
    has_ordinary_ = has_ordinary_ || !token.special;
  }
  trie_ = Trie(std::move(entries));
}

size_t AddedTokenFinder::next_candidate(std::string_view text, size_t offset) const {
  if (starts_.size() > kMostStarts) {
    while (offset < text.size() && !first_bytes_[static_cast<uint8_t>(text[offset])]) ++offset;
    return offset;
  }
  return simd::with_simd([&]<typename Block>() {
    for (size_t at = offset; at < text.size(); at += simd::kBlock) {
      const Block first(&text[at]);
      const Block second(&text[at] + 1);
      uint64_t found = 0;
      for (const std::string& start : starts_) {
        found |= first.equal(start[0]) & (start.size() > 1 ? second.equal(start[1]) : ~uint64_t{0});
      }
      if (found != 0) return at + static_cast<size_t>(std::countr_zero(found));
    }
    return text.size();
  });
}

void AddedTokenFinder::split(std::string_view text, SpecialTokens special, Buffer<TokenId>& ids,
                             const std::function<void(std::string_view, size_t)>& stretch) const {
  size_t done = 0;
  for (size_t offset = can_match(special) ? 0 : text.size(); (offset = next_candidate(text, offset)) < text.size();) {
    const Trie::Match match = trie_.longest_prefix(text.substr(offset));
    size_t begin = offset;
    offset += std::max<size_t>(match.size, 1);
    if (match.size == 0) continue;
    const AddedToken& token = tokens_[match.id];
    if (token.special && special == SpecialTokens::as_text) continue;
    if (token.single_word && ((begin > 0 && is_word_at(text, begin - 1)) || is_word_at(text, offset))) continue;
    while (token.takes_space_before && begin > done && is_space_at(text, begin - 1)) --begin;
    // A token of whitespace may lie within what the one before it took.
    if (token.takes_space_before && offset <= done) continue;
    if (begin > done) stretch(text.substr(done, begin - done), done);
    ids.push_back(token.id);
    done = token.takes_space_after ? std::max(done, offset) : offset;
    while (token.takes_space_after && done < text.size() && is_space_at(text, done)) ++done;
  }
  if (done < text.size()) stretch(text.substr(done), done);
}

}  // namespace corpusmill
