#include "curation/shingles/shingler.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/random.h"

namespace corpusmill {
namespace {

/// A run's hash is a polynomial of its words' hashes. Modulo 2^64, patterns make such a sum collide only in runs of
/// many hundred words.
constexpr uint64_t kRollingBase = 0xd1342543de82ef95;

uint64_t folded_product(uint64_t left, uint64_t right) {
  const auto product = static_cast<__uint128_t>(left) * right;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}

uint64_t simple_word_hash(std::string_view word) {
  constexpr size_t kShort = 16;
  if (word.size() > kShort) return XXH3_64bits(word.data(), word.size());
  // Simplified words have no zero byte, so the masked bytes also tell the size.
  static constexpr std::array<uint64_t, 4> kOnesThenZeros = {~uint64_t{0}, ~uint64_t{0}, 0, 0};
  const char* mask = reinterpret_cast<const char*>(kOnesThenZeros.data()) + kShort - word.size();
  const uint64_t low = load<uint64_t>(word.data()) & load<uint64_t>(mask);
  const uint64_t high = load<uint64_t>(word.data() + 8) & load<uint64_t>(mask + 8);
  // Neither constant is UTF-8, so no word makes a factor 0.
  return folded_product(low ^ 0x9e3779b97f4a7c15, high ^ 0xbf58476d1ce4e5b9);
}

}  // namespace

Shingler::Shingler(size_t words_in_run, uint64_t seed, size_t batch_bytes)
    : words_in_run_(words_in_run), salt_(Random{seed}.next()), words_(batch_bytes) {
  for (size_t word = 0; word < words_in_run; ++word) leaving_weight_ *= kRollingBase;
}

void Shingler::start(std::string_view padded_text) {
  words_.start(padded_text);
  word_hashes_.resize(words_in_run_);
  std::ranges::fill(word_hashes_, 0);
  rolling_ = words_seen_ = 0;
}

bool Shingler::next() {
  hashes_ = {};
  if (!words_.next()) return false;
  const size_t count = words_.size();
  std::memmove(word_hashes_.data(), word_hashes_.end() - words_in_run_, words_in_run_ * sizeof(uint64_t));
  word_hashes_.resize(words_in_run_ + count);
  runs_.resize(count);

  // Copies, since the compiler must assume that the stores change any member of the same type.
  const uint64_t salt = salt_;
  const uint64_t leaving_weight = leaving_weight_;
  const uint64_t* const leaving = word_hashes_.data();
  uint64_t* const entering = word_hashes_.data() + words_in_run_;
  uint64_t rolling = rolling_;
  for (size_t index = 0; index < count; ++index) {
    entering[index] = simple_word_hash(words_[index]);
    rolling = rolling * kRollingBase + (entering[index] - leaving[index] * leaving_weight);
    runs_[index] = folded_product(rolling ^ salt, 0x94d049bb133111eb);
  }
  rolling_ = rolling;

  words_seen_ += count;
  if (words_seen_ >= words_in_run_) hashes_ = std::span(runs_).last(std::min(count, words_seen_ - words_in_run_ + 1));
  return true;
}

}  // namespace corpusmill
