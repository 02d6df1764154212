#include "tokenizer/models/merge_table.h"

#include "support.h"
#include "tokenizer/models/merge_queue.h"

namespace corpusmill {
namespace {

TEST_CASE("merging side by side or in windows equals merging with one heap, for any ranks", "[fuzz]") {
  Random random{19};
  for (int round = 0; round < rounds(200); ++round) {
    std::vector<MergeTable::Merge> merges;
    for (TokenId id = 3; id < 60; ++id) {
      merges.push_back({static_cast<TokenId>(random.below(1 + random.below(id))),
                        static_cast<TokenId>(random.below(1 + random.below(id))),
                        round % 2 == 0 ? id : static_cast<uint32_t>(random.below(20)), id});
    }
    const MergeTable table(merges);
    MergeQueue queue(table);
    Buffer<TokenId> fast;
    Buffer<TokenId> plain;
    for (int run = 0; run < 80; ++run) {
      const size_t size = random.below(run == 40 ? 9000 : run % 2 == 0 ? 36 : 140);
      for (size_t i = 0; i < size; ++i) fast.push_back(static_cast<TokenId>(round % 5 == 0 ? 0 : random.below(3)));
      plain.append({fast.end() - size, size});
      queue.add(fast, fast.size() - size);
      table.apply_plainly(plain, plain.size() - size);
    }
    queue.finish(fast);
    fast.end_at(copy_without_gaps(fast, fast.data()));
    REQUIRE(std::ranges::equal(fast, plain));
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
