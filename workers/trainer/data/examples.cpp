#include "trainer/data/examples.h"

namespace corpusmill {
namespace {

size_t draw_span_length(Random& random) {
  size_t trials = 1;
  while (random.uniform() >= 0.2) ++trials;
  return std::max<size_t>(trials % 11, 1);
}

}  // namespace

Examples random_examples(const std::vector<uint32_t>& lengths, size_t vocabulary_size, double mask_rate,
                         Random random) {
  Examples examples{.length = std::ranges::max(lengths), .filled = lengths};
  const auto token = [&] { return static_cast<int32_t>(random.below(vocabulary_size)); };
  for (const uint32_t filled : lengths) {
    for (uint32_t position = 0; position < examples.length; ++position) {
      examples.ids.push_back(token());
      examples.labels.push_back(position < filled && random.uniform() < mask_rate ? token() : Examples::kNoLabel);
    }
  }
  return examples;
}

void Segments::end_document() {
  for (size_t start = document_start_; start < tokens_.size(); start += longest_ / 2) {
    segments_.push_back(
        {start & 0xFFFF'FFFF'FFFF, static_cast<uint16_t>(std::min<size_t>(longest_, tokens_.size() - start))});
  }
  document_start_ = tokens_.size();
}

ExampleMaker::ExampleMaker(SpecialIds ids, std::vector<bool> is_special)
    : ids_(ids), is_special_(std::move(is_special)) {
  // Padding is never attended to, so any id will do for it.
  if (ids_.pad == kNoToken) ids_.pad = ids_.sep;
  for (const TokenId id : {ids_.pad, ids_.cls, ids_.sep, ids_.mask}) is_special_.at(id) = true;
  for (size_t id = 0; id < is_special_.size(); ++id) {
    if (!is_special_[id]) ordinary_.push_back(static_cast<int32_t>(id));
  }
}

ExampleMaker::ExampleMaker(const TokenNames& tokenizer, const Json& roles)
    : ExampleMaker(SpecialIds::of(tokenizer, roles), tokenizer.special_flags()) {}

void ExampleMaker::add_packed(const Segments& segments, size_t first, double mask_rate, Random random,
                              Examples& out) const {
  const size_t room = out.length - 2;
  const size_t target = random.uniform() < 0.1 ? 1 + random.below(room - 1) : room;
  std::vector<TokenId> text(segments[first].begin(), segments[first].end());
  while (text.size() + 1 < target) {
    const std::span<const TokenId> more = segments[random.below(segments.size())];
    text.push_back(ids_.sep);
    text.insert(text.end(), more.begin(), more.end());
  }
  text.resize(std::min(text.size(), target));
  add_single(text, mask_rate, random, out);
}

void ExampleMaker::add_single(std::span<const TokenId> text, double mask_rate, Random random, Examples& out) const {
  const size_t start = out.ids.size();
  out.ids.push_back(static_cast<int32_t>(ids_.cls));
  out.ids.insert(out.ids.end(), text.begin(), text.end());
  out.ids.push_back(static_cast<int32_t>(ids_.sep));
  out.filled.push_back(static_cast<uint32_t>(out.ids.size() - start));
  out.ids.resize(start + out.length, static_cast<int32_t>(ids_.pad));
  out.labels.resize(start + out.length, Examples::kNoLabel);
  mask(std::span(out.ids).subspan(start), std::span(out.labels).subspan(start), out.filled.back(), mask_rate, random);
}

void ExampleMaker::mask(std::span<int32_t> ids, std::span<int32_t> labels, uint32_t filled, double rate,
                        Random& random) const {
  for (size_t spans_left = ids.size() / 2, start = 0, end = 0; start < filled; start = end) {
    end = --spans_left == 0 ? filled : std::min<size_t>(start + draw_span_length(random), filled);
    if (random.uniform() >= rate) continue;
    const double treatment = random.uniform();
    for (size_t position = start; position < end; ++position) {
      if (is_special_[static_cast<size_t>(ids[position])]) continue;
      labels[position] = ids[position];
      if (treatment < 0.1) {
        ids[position] = ordinary_[random.below(ordinary_.size())];
      } else if (treatment > 0.2) {
        ids[position] = static_cast<int32_t>(ids_.mask);
      }
    }
  }
}

}  // namespace corpusmill
