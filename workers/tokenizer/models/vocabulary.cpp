#include "tokenizer/models/vocabulary.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>
#include <charconv>

#include "base/checksum.h"
#include "tokenizer/models/tokenizer_file.h"

namespace corpusmill {

namespace {

constexpr size_t kInlineBytes = 8;

uint64_t hash_of(std::string_view token) { return XXH3_64bits(token.data(), token.size()); }

/// Without a call, since a vocabulary's merges need a million of these.
uint64_t packed(std::string_view token) {
  const size_t size = token.size();
  if (size >= 4) return load<uint32_t>(token.data()) | uint64_t{load<uint32_t>(&token[size - 4])} << (8 * (size - 4));
  const auto byte_at = [token](size_t at) { return uint64_t{static_cast<uint8_t>(token[at])} << (8 * at); };
  return size == 0 ? 0 : byte_at(0) | byte_at(size / 2) | byte_at(size - 1);
}

}  // namespace

Vocabulary::Vocabulary(const TokenizerFile& file) {
  std::vector<std::pair<std::string_view, uint64_t>> entries;
  if (file.vocab().is_array()) {
    for (const auto entry : file.vocab().get_array()) entries.emplace_back(entry.at(0).get_string(), entries.size());
  } else {
    for (const auto [token, id] : file.vocab().get_object()) entries.emplace_back(token, id.get_uint64());
  }
  make_room(entries.size());
  for (size_t index = 0; index < entries.size(); ++index) {
    expect(entries[std::min(index + 16, entries.size() - 1)].first);
    add(entries[index].first, static_cast<TokenId>(std::min<uint64_t>(entries[index].second, kNoToken)));
  }
  if (file.vocab().is_array() || distinct_ == entries.size()) return;
  // Of a key that is repeated, only the last counts.
  Vocabulary last;
  for (const auto& [token, id] : ids()) last.add(token, id);
  *this = std::move(last);
}

std::string_view Vocabulary::token_in(const Slot& slot) const {
  return {slot.size <= kInlineBytes ? reinterpret_cast<const char*>(&slot.bytes)
                                    : &long_tokens_[static_cast<uint32_t>(slot.bytes)],
          slot.size};
}

void Vocabulary::expect(std::string_view token) const { prefetch_line(&slots_[hash_of(token) & (slots_.size() - 1)]); }

size_t Vocabulary::place_of(std::string_view token) const {
  const uint64_t hash = hash_of(token);
  const bool is_short = token.size() <= kInlineBytes;
  const uint64_t bytes = is_short ? packed(token) : 0;
  for (size_t place = hash;; ++place) {
    const Slot& slot = slots_[place &= slots_.size() - 1];
    if (slot.id == kNoToken) return place;
    if (slot.size != token.size()) continue;
    if (is_short ? slot.bytes == bytes : (slot.bytes ^ hash) >> 32 == 0 && token_in(slot) == token) return place;
  }
}

void Vocabulary::make_room(size_t tokens) {
  if (3 * tokens < 2 * slots_.size()) return;
  tokens_.reserve(tokens);
  for (const Slot& slot : std::exchange(slots_, LargeTable<Slot>(std::bit_ceil(tokens * 3 / 2 + 1024)))) {
    if (slot.id != kNoToken) slots_[place_of(token_in(slot))] = slot;
  }
}

std::vector<std::pair<std::string_view, TokenId>> Vocabulary::ids() const {
  std::vector<std::pair<std::string_view, TokenId>> all;
  all.reserve(distinct_);
  for (const Slot& slot : slots_) {
    if (slot.id != kNoToken) all.emplace_back(token_in(slot), slot.id);
  }
  return all;
}

const std::string& Vocabulary::at(TokenId id) const {
  if (id >= tokens_.size()) {
    throw Error(Cause::bad_input, "the tokenizer has no id {}; its ids are below {}", id, tokens_.size());
  }
  return tokens_[id];
}

void Vocabulary::add(std::string_view token, TokenId id) {
  if (id >= kIdLimit) {
    throw Error(Cause::usage, "its token \"{}\" has id {}; ids must be below {}", token, id, kIdLimit);
  }
  make_room(distinct_ + 1);
  if (id >= tokens_.size()) tokens_.resize(id + 1);
  if (token > tokens_[id]) tokens_[id] = token;
  Slot& slot = slots_[place_of(token)];
  if (std::exchange(slot.id, id) != kNoToken) return;
  ++distinct_;
  slot.size = static_cast<uint32_t>(token.size());
  slot.bytes = token.size() <= kInlineBytes ? packed(token) : hash_of(token) >> 32 << 32 | long_tokens_.size();
  if (token.size() > kInlineBytes) long_tokens_ += token;
}

std::string Vocabulary::digest() const {
  std::string joined;
  for (const std::string& token : tokens_) joined.append(token).push_back('\0');
  return checksum_of(joined);
}

ByteTokens::ByteTokens(const Vocabulary& vocabulary) {
  for (size_t byte = 0; byte < ids_.size(); ++byte) ids_[byte] = vocabulary.find(fmt::format("<0x{:02X}>", byte));
}

bool ByteTokens::append(std::string_view text, Buffer<TokenId>& ids) const {
  TokenId* out = ids.spare(text.size());
  for (const char byte : text) {
    const TokenId id = ids_[static_cast<uint8_t>(byte)];
    if (id == kNoToken) return false;
    *out++ = id;
  }
  ids.end_at(out);
  return true;
}

std::optional<char> byte_of_token(std::string_view token) {
  uint8_t byte = 0;
  if (token.size() != 6 || !token.starts_with("<0x") || !token.ends_with('>')) return std::nullopt;
  return std::from_chars(&token[3], &token[5], byte, 16).ptr == &token[5] ? std::optional(static_cast<char>(byte))
                                                                          : std::nullopt;
}

}  // namespace corpusmill
