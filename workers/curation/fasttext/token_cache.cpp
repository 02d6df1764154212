#include "curation/fasttext/token_cache.h"

#include <bit>

namespace corpusmill::fasttext {
namespace {

size_t cached_tokens(size_t dimension) {
  constexpr size_t kBytesOfSums = size_t{32} << 20;
  return std::bit_floor(std::min(kBytesOfSums / (dimension * sizeof(float)), size_t{1} << 17));
}

}  // namespace

TokenCache::TokenCache(const Model& model)
    : model_(model),
      capacity_(cached_tokens(model.arguments().dimension)),
      mask_(static_cast<uint32_t>(2 * capacity_ - 1)),
      places_(2 * capacity_) {
  tokens_.reserve(capacity_);
  sums_.reserve(capacity_ * model.arguments().dimension);
}

void TokenCache::make_room(size_t count) {
  if (tokens_.size() + count <= capacity_) return;
  std::ranges::fill(places_, Place{});
  tokens_.clear();
  sums_.clear();
}

uint32_t TokenCache::search(std::string_view token, const Key& key, uint32_t place) {
  if (token.size() > Key::kLongest) return add(token);
  for (; places_[place].key != Key{}; place = (place + 1) & mask_) {
    if (places_[place].key == key) return places_[place].index;
  }
  places_[place] = {key, add(token)};
  return places_[place].index;
}

uint32_t TokenCache::add(std::string_view token) {
  const size_t dimension = model_.arguments().dimension;
  sums_.resize(sums_.size() + dimension);
  const std::span sum = std::span(sums_).last(dimension);
  const uint32_t hash = hash_of(token);
  const std::optional<uint32_t> entry = model_.dictionary().find(token, hash);
  Token found{0, hash, entry ? *entry < model_.dictionary().words() : !token.starts_with(kLabelPrefix)};
  if (found.is_word && model_.arguments().longest > 0 && token != kEndToken) {
    found.rows = add_character_ngrams(token, sum);
  }
  if (found.is_word && entry) {
    model_.input().add_rows({&*entry, 1}, sum);
    ++found.rows;
  }
  tokens_.push_back(found);
  return static_cast<uint32_t>(tokens_.size() - 1);
}

uint64_t TokenCache::add_character_ngrams(std::string_view token, std::span<float> sum) const {
  constexpr size_t kSlotsAtOnce = 192;
  const Arguments arguments = model_.arguments();
  std::array<uint32_t, kSlotsAtOnce + Arguments::kLongestNgram> slots;
  size_t count = 0;
  uint64_t added = 0;
  const auto add_slots = [&] {
    const std::span rows = model_.dictionary().to_rows(std::span(slots).first(std::exchange(count, 0)));
    model_.input().add_rows(rows, sum);
    added += rows.size();
  };
  // Element n is the hash of the last n characters.
  std::array<uint32_t, Arguments::kLongestNgram + 1> hashes;
  hashes[0] = kEmptyHash;
  hashes[1] = extend_hash(kEmptyHash, '<');
  uint32_t longest = 1;
  const auto append = [&](uint32_t shortest, auto... bytes) {
    longest = std::min(longest + 1, arguments.longest);
    for (uint32_t size = longest; size > 0; --size) {
      uint32_t hash = hashes[size - 1];
      ((hash = extend_hash(hash, bytes)), ...);
      hashes[size] = hash;
      if (size >= shortest) slots[count++] = hash % arguments.buckets;
    }
  };
  for (const char* at = token.data(); at < token.data() + token.size();) {
    const auto lead = static_cast<uint8_t>(*at);
    if (lead < 0x80) {
      append(arguments.shortest, at[0]);
      at += 1;
    } else if (lead < 0xE0) {
      append(arguments.shortest, at[0], at[1]);
      at += 2;
    } else if (lead < 0xF0) {
      append(arguments.shortest, at[0], at[1], at[2]);
      at += 3;
    } else {
      append(arguments.shortest, at[0], at[1], at[2], at[3]);
      at += 4;
    }
    if (count >= kSlotsAtOnce) add_slots();
  }
  // A wrapper by itself is no n-gram.
  append(std::max(arguments.shortest, 2U), '>');
  add_slots();
  return added;
}

}  // namespace corpusmill::fasttext
