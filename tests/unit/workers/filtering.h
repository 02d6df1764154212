#pragma once

#include "curation/filter_chain.h"

namespace corpusmill {

/// Gives a token for each space.
struct SpaceEncoder final : Encoder {
  void encode(std::string_view text, Buffer<TokenId>& ids) override { ids.resize(std::ranges::count(text, ' ')); }
};

struct Filtered {
  std::vector<std::string> texts;
  Counts dropped;
  ReadOptions reading;
};

template <typename Settings>
Filtered filtered(const Settings& settings, const std::vector<Document>& documents, uint64_t seed = 1,
                  Filters filters = {}) {
  std::get<Settings>(filters.all) = settings;
  Filtered result;
  FilterChain chain(filters, seed, result.reading, [] { return [] { return std::make_unique<SpaceEncoder>(); }; });
  std::vector<Candidate> candidates;
  for (const Document& document : documents) candidates.push_back({document.text, &document});
  FilterChain::Pass(chain).run({Settings::kPhase}, candidates);
  for (const Candidate& candidate : candidates) result.texts.emplace_back(candidate.text);
  for (const auto& tally : chain.ledger().reasons()) {
    if (tally.amount > 0) result.dropped[tally.name] = tally.amount;
  }
  return result;
}

}  // namespace corpusmill
