#include "curation/shingles/simple_words.h"

#include <bit>

#include "base/simd.h"

namespace corpusmill {

void SimpleWords::start(std::string_view padded_text) {
  text_ = padded_text;
  position_ = used_ = 0;
  simplified_.bytes.clear();
  simplified_.bytes.push_back(' ');
  simplified_.unusual.clear();
}

bool SimpleWords::next() {
  edges_.clear();
  if (position_ == text_.size()) return false;
  drop_used();
  Buffer<char>& bytes = simplified_.bytes;
  const size_t waiting = bytes.size();
  position_ = simplifier_.append(text_, position_, std::min(position_ + batch_bytes_, text_.size()), simplified_);
  if (position_ == text_.size() || waiting > kLongestRun) bytes.push_back(' ');
  const size_t last_space = bytes.bytes().substr(waiting).rfind(' ');
  if (last_space != std::string_view::npos) {
    used_ = waiting + last_space;
    cut_used();
  }
  return true;
}

void SimpleWords::drop_used() {
  if (used_ == 0) return;
  auto& [bytes, unusual] = simplified_;
  bytes.end_at(std::copy(bytes.begin() + used_, bytes.end(), bytes.begin()));
  unusual.end_at(std::transform(std::ranges::upper_bound(unusual, used_), unusual.end(), unusual.begin(),
                                [this](uint32_t offset) { return static_cast<uint32_t>(offset - used_); }));
  used_ = 0;
}

void SimpleWords::cut_used() {
  // Starting ICU again costs more than letting it walk over so many bytes.
  constexpr size_t kShortGap = 8;
  const std::string_view bytes = simplified_.bytes.bytes();
  const uint32_t* unusual = simplified_.unusual.begin();
  const auto has_unusual_before = [&](size_t end) {
    return unusual != simplified_.unusual.end() && *unusual < std::min(end, used_);
  };
  size_t done = 0;
  while (has_unusual_before(used_)) {
    const size_t from = bytes.rfind(' ', *unusual);
    cut_at_spaces(done, from);
    for (done = *unusual; has_unusual_before(done + kShortGap); ++unusual) {
      if (*unusual >= done) done = bytes.find(' ', *unusual);
    }
    cut_with_icu(from, done);
  }
  cut_at_spaces(done, used_);
}

void SimpleWords::cut_at_spaces(size_t from, size_t to) {
  const char* const bytes = simplified_.bytes.data();
  uint32_t* const first = edges_.spare(to - from + simd::kBlock);
  edges_.end_at(simd::with_simd([&]<typename Block> {
    uint32_t* out = first;
    uint64_t is_in_word = 0;
    for (size_t at = from + 1; at <= to; at += simd::kBlock) {
      const uint64_t in_word = ~Block(bytes + at).equal(' ') & simd::within(to - at);
      uint64_t edges = in_word ^ (in_word << 1 | is_in_word);
      is_in_word = in_word >> 63;
      // Writing some edges too many is cheaper than a branch that is hard to predict.
      uint32_t* const end = out + std::popcount(edges);
      for (; out < end; out += 16) {
#pragma GCC unroll 16
        for (int index = 0; index < 16; ++index) {
          out[index] = static_cast<uint32_t>(at) + static_cast<uint32_t>(std::countr_zero(edges));
          edges &= edges - 1;
        }
      }
      out = end;
    }
    return out;
  }));
}

void SimpleWords::cut_with_icu(size_t from, size_t to) {
  const auto start = static_cast<uint32_t>(from + 1);
  breaker_.cut(simplified_.bytes.bytes().substr(start, to - start), spans_);
  for (const WordSpan& span : spans_) {
    edges_.push_back(start + span.start);
    edges_.push_back(start + span.start + span.size);
  }
}

}  // namespace corpusmill
