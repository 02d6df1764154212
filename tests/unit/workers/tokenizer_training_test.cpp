#include "support.h"
#include "tokenizer/training/bpe_trainer.h"
#include "tokenizer/training/segmenter.h"

namespace corpusmill {
namespace {

std::vector<std::string> learn(const std::vector<std::pair<std::string, uint64_t>>& counts, uint64_t min_frequency) {
  WordCounts words;
  for (const auto& [word, count] : counts) words.add(padded(word).bytes(), count);
  const std::vector<std::string> tokens = learn_byte_pairs(words, {}, 1000, min_frequency).tokens;
  return {tokens.begin() + 256, tokens.end()};
}

TEST_CASE("training can be checked by hand") {
  using Tokens = std::vector<std::string>;
  CHECK(learn({{"low", 5}, {"lower", 2}, {"newest", 6}, {"widest", 3}}, 6) ==
        Tokens{"es", "est", "lo", "low", "ew", "new", "newest"});
  // Overlapping pairs count, and are joined from the left.
  CHECK(learn({{"aaa", 3}, {"bc", 5}}, 1) == Tokens{"aa", "bc", "aaa"});
}

TEST_CASE("counts do not wrap at 32 bits") {
  CHECK(learn({{"ab", (uint64_t{1} << 32) + 1}, {"cd", 2}, {"ef", uint64_t{1} << 31}}, 2) ==
        std::vector<std::string>{"ab", "ef", "cd"});
}

TEST_CASE("pruning forgets the rarest words first") {
  WordCounts words;
  for (uint64_t count = 1; count <= 100; ++count) {
    words.add(padded(fmt::format("{:0{}}", count, count % 2 == 0 ? 4 : 20)).bytes(), count);
  }
  CHECK(words.prune_to(1 << 20) == 0);
  const uint64_t forgotten = words.prune_to(10000);
  const uint64_t gone = 100 - words.size();
  CHECK((gone > 0 && gone < 100));
  CHECK(forgotten == gone * (gone + 1) / 2);
}

TEST_CASE("pruning keeps as many words of one count as fit") {
  WordCounts words;
  for (int word = 10000; word < 20000; ++word) words.add(padded(std::to_string(word)).bytes());
  words.prune_to(1 << 20);
  CHECK((words.size() > 3000 && words.size() < 4000));
}

TEST_CASE("segmenting cuts only between words without spaces") {
  const auto parts = [segmenter = std::make_shared<Segmenter>()](std::string_view text) {
    std::string joined;
    segmenter->for_each_part(text, [&](std::string_view part) { joined.append(part) += '|'; });
    return joined;
  };
  CHECK(parts("▁今日は天気") == "▁今日|は|天気|");
  CHECK(parts(" ภาษาไทย") == " ภาษา|ไทย|");
  CHECK(parts("it's blåbær, 한국어를") == "it's blåbær, 한국어를|");
}

}  // namespace
}  // namespace corpusmill
