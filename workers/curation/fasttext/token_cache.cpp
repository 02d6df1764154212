#include "curation/fasttext/token_cache.h"

#include <bit>

namespace corpusmill::fasttext {
namespace {

size_t cached_tokens(size_t dimension) {
  constexpr size_t kBytesOfSums = size_t{64} << 20;
  return std::bit_floor(std::min(kBytesOfSums / (dimension * sizeof(float)), size_t{1} << 17));
}

}  // namespace

TokenCache::TokenCache(const Model& model)
    : model_(model),
      dimension_(model.arguments().dimension),
      capacity_(cached_tokens(dimension_)),
      mask_(static_cast<uint32_t>(2 * capacity_ - 1)),
      places_(2 * capacity_) {
  tokens_.reserve(capacity_);
  sums_.reserve(capacity_ * dimension_);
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
  const auto index = static_cast<uint32_t>(tokens_.size());
  tokens_.push_back({.rows = 0, .hash = hash_of(token), .is_word = false});
  model_.dictionary().prefetch(tokens_.back().hash);
  new_tokens_.push_back({token, index});
  return index;
}

void TokenCache::settle() {
  sums_.resize(tokens_.size() * dimension_);
  const Dictionary& dictionary = model_.dictionary();
  for (NewToken& token : new_tokens_) {
    const std::optional<uint32_t> entry = dictionary.find(token.text, tokens_[token.index].hash);
    if (entry ? *entry >= dictionary.words() : token.text.starts_with(kLabelPrefix)) continue;
    tokens_[token.index].is_word = true;
    token.own_row = entry;
    if (entry) model_.input().prefetch(*entry);
    if (model_.arguments().longest > 0 && token.text != kEndToken) queue_ngrams(token);
  }
  add_queued_ngrams();
  for (const NewToken& token : new_tokens_) {
    if (token.own_row) add_rows(token.index, std::span(&*token.own_row, 1));
  }
  new_tokens_.clear();
}

void TokenCache::queue_ngrams(const NewToken& token) {
  constexpr ptrdiff_t kSlotsInRun = 256;
  constexpr size_t kSlotsAtOnce = 1024;
  constexpr size_t kRoom = kSlotsInRun + 2 * Arguments::kLongestNgram;
  const Arguments arguments = model_.arguments();
  uint32_t* out = slots_.spare(kRoom);
  const auto end_run = [&] {
    slots_.end_at(out);
    run_ends_.push_back(static_cast<uint32_t>(slots_.size()));
    run_tokens_.push_back(token.index);
    if (slots_.size() >= kSlotsAtOnce) add_queued_ngrams();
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
      if (size >= shortest) *out++ = hash % arguments.buckets;
    }
  };
  const char* const end = token.text.data() + token.text.size();
  for (const char* at = token.text.data(); at < end;) {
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
    if (out - slots_.end() < kSlotsInRun) continue;
    end_run();
    out = slots_.spare(kRoom);
  }
  // A wrapper by itself is no n-gram.
  append(std::max(arguments.shortest, 2U), '>');
  end_run();
}

void TokenCache::add_queued_ngrams() {
  const std::span<const uint32_t> rows = model_.dictionary().to_rows({slots_.data(), slots_.size()}, run_ends_);
  for (const uint32_t row : rows) model_.input().prefetch(row);
  uint32_t start = 0;
  for (size_t run = 0; run < run_ends_.size(); start = run_ends_[run++]) {
    add_rows(run_tokens_[run], rows.subspan(start, run_ends_[run] - start));
  }
  slots_.clear();
  run_ends_.clear();
  run_tokens_.clear();
}

void TokenCache::add_rows(uint32_t index, std::span<const uint32_t> rows) {
  model_.input().add_rows(rows, std::span(sums_).subspan(index * dimension_, dimension_));
  tokens_[index].rows += rows.size();
}

}  // namespace corpusmill::fasttext
