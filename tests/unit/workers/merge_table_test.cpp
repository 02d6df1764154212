#include "tokenizer/models/merge_table.h"

#include "support.h"

namespace corpusmill {
namespace {

TEST_CASE("merging in an array or in windows equals merging with one heap, for any ranks", "[fuzz]") {
  Random random{19};
  for (int round = 0; round < rounds(200); ++round) {
    std::vector<MergeTable::Merge> merges;
    for (TokenId id = 3; id < 60; ++id) {
      merges.push_back({static_cast<TokenId>(random.below(1 + random.below(id))),
                        static_cast<TokenId>(random.below(1 + random.below(id))),
                        round % 2 == 0 ? id : static_cast<uint32_t>(random.below(20)), id});
    }
    const MergeTable table(merges);
    for (const size_t size : {random.below(49), random.below(200), random.below(9000)}) {
      Buffer<TokenId> fast;
      for (size_t i = 0; i <= size; ++i) fast.push_back(static_cast<TokenId>(round % 5 == 0 ? 0 : random.below(3)));
      Buffer<TokenId> plain;
      plain.append(fast);
      table.apply(fast, 1);
      table.apply_plainly(plain, 1);
      REQUIRE(std::ranges::equal(fast, plain));
    }
  }
}

TEST_CASE("a merge at the far end of a piece can change every token before it") {
  std::vector<MergeTable::Merge> merges;
  Buffer<TokenId> symbols;
  for (TokenId id = 0; id < 5001; ++id) {
    symbols.push_back(id);
    if (id > 0) merges.push_back({id - 1, id, 6000 - id, 10000 + id});
  }
  MergeTable(merges).apply(symbols, 0);
  REQUIRE(symbols.size() == 2501);
  CHECK((symbols[0] == 0 && symbols[1] == 10002));
}

}  // namespace
}  // namespace corpusmill
