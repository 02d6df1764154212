#include "tokenizer/training/statistics.h"

#include <cmath>
#include <numeric>

#include "base/unicode/utf8.h"
#include "corpus/corpus_reader.h"
#include "tokenizer/preparation.h"
#include "tokenizer/tokenizer.h"

namespace corpusmill {
namespace {

struct Tally {
  std::vector<uint64_t> by_token;
  uint64_t documents = 0;
  uint64_t words = 0;
  uint64_t characters = 0;

  void add_text(std::string_view text) {
    ++documents;
    bool after_space = true;
    for_each_character(text, [&](char32_t code, std::string_view /*bytes*/) {
      const bool space = is_whitespace(code);
      words += after_space && !space ? 1 : 0;
      after_space = space;
      ++characters;
    });
  }
};

Tally tally_validation(const Tokenizer& tokenizer, const fs::path& validation, const TextPreparation& steps) {
  Pipeline pipeline;
  CorpusReader reader(std::vector{validation}, kTextShardOptions, pipeline);
  Tally tally{.by_token = std::vector<uint64_t>(tokenizer.vocabulary().size())};
  const auto encoder = tokenizer.encoders(SpecialTokens::as_text)();
  Preparation preparation(steps);
  Buffer<TokenId> ids;
  for (Batch batch; reader.next(batch);) {
    for (const Document& document : batch.documents()) {
      const std::string_view text = preparation.apply(document.text);
      tally.add_text(text);
      ids.clear();
      encoder->encode(text, ids);
      for (const TokenId id : ids) ++tally.by_token[id];
    }
  }
  const SpecialIds special = SpecialIds::of(tokenizer, Json::object());
  for (const TokenId id : {special.cls, special.sep}) tally.by_token.at(id) += tally.documents;
  return tally;
}

}  // namespace

std::string describe_tokenizer(const Tokenizer& tokenizer, const fs::path& validation, const TextPreparation& steps) {
  const Tally tally = tally_validation(tokenizer, validation, steps);
  std::vector<TokenId> seen;
  for (TokenId id = 0; id < tally.by_token.size(); ++id) {
    if (tally.by_token[id] > 0) seen.push_back(id);
  }
  std::ranges::stable_sort(seen, std::greater(), [&](TokenId id) { return tally.by_token[id]; });
  const auto tokens = static_cast<double>(std::accumulate(tally.by_token.begin(), tally.by_token.end(), uint64_t{0}));
  constexpr double kRenyiOrder = 2.5;
  double power_sum = 0;
  for (const TokenId id : seen) power_sum += std::pow(static_cast<double>(tally.by_token[id]) / tokens, kRenyiOrder);
  const auto distinct = static_cast<double>(seen.size());

  std::string text = fmt::format(
      "Vocabulary size: {}\nValidation documents: {}\nTokens: {:.0f}\nDistinct tokens: {}\nTokens per word: {:.6f}\n"
      "Tokens per character: {:.6f}\nF95: {}\nRenyi efficiency: {:.6f}\n\ncount\ttoken\n",
      tally.by_token.size(), tally.documents, tokens, seen.size(), tokens / static_cast<double>(tally.words),
      tokens / static_cast<double>(tally.characters), tally.by_token[seen.at(static_cast<size_t>(0.95 * distinct))],
      std::log2(power_sum) / ((1 - kRenyiOrder) * std::log2(distinct)));
  for (const TokenId id : seen) {
    text += fmt::format("{}\t{}\n", tally.by_token[id], tokenizer.vocabulary().tokens()[id]);
  }
  return text;
}

}  // namespace corpusmill
