#include <numeric>
#include <set>

#include "corpus/decompress.h"
#include "formats/token_shard_reader.h"
#include "formats/token_shard_writer.h"
#include "stages/documents/quota.h"
#include "stages/shard/holdout.h"
#include "support.h"

namespace corpusmill {
namespace {

TEST_CASE("the holdout keeps the lowest hashes, loses nothing, and keeps copies together") {
  Random random{13};
  for (int round = 0; round < 300; ++round) {
    const uint64_t limit = 1 + random.below(20);
    Holdout holdout(limit, round % 3 == 0 ? 30 : 1000);
    std::multiset<uint64_t> offered;
    std::multiset<uint64_t> train;
    for (size_t i = 0; i < 100; ++i) {
      const uint64_t hash = i == 50 ? 0 : 1 + random.below(150);
      offered.insert(hash);
      holdout.offer(hash, std::to_string(hash),
                    [&](std::string_view line) { train.insert(std::stoul(std::string(line))); });
    }
    for (const Holdout::Held& held : holdout.shrink_to(10)) train.insert(held.hash);
    std::multiset<uint64_t> validation;
    for (const Holdout::Held& held : holdout.take()) validation.insert(held.hash);
    REQUIRE((!validation.empty() && validation.size() <= std::min<uint64_t>(limit, 10)));
    REQUIRE(*validation.rbegin() < *train.begin());
    train.merge(validation);
    REQUIRE(train == offered);
  }
}

TEST_CASE("the cap keeps exactly its number, evenly") {
  DocumentCap cap(10000, 100000, Random{14});
  std::array<int, 10> kept{};
  for (size_t i = 0; i < 100000; ++i) kept[i / 10000] += cap.keep_next() ? 1 : 0;
  CHECK(std::accumulate(kept.begin(), kept.end(), 0) == 10000);
  for (const int count : kept) CHECK(std::abs(count - 1000) < 120);
}

TEST_CASE("token shards read back as written, in both widths") {
  Random random{15};
  for (const size_t vocabulary : {32768, 32769, 250000}) {
    const Scratch scratch;
    std::vector<std::vector<TokenId>> documents(300);
    TokenShardWriter writer(scratch.path() / "a.pt.gz", vocabulary);
    TokenShardWriter::Block block;
    for (std::vector<TokenId>& ids : documents) {
      ids.resize(random.below(3) * random.below(20000));
      for (TokenId& id : ids) id = static_cast<TokenId>(vocabulary - 1 - random.below(300));
      writer.pack(ids, block);
      writer.write(block, std::array{static_cast<uint32_t>(ids.size())});
    }
    TokenShardReader reader(writer.commit().path);
    Buffer<TokenId> ids;
    for (const std::vector<TokenId>& expected : documents) {
      ids.clear();
      REQUIRE((reader.next(ids) && std::ranges::equal(ids, expected)));
    }
    CHECK_FALSE(reader.next(ids));
  }
}

TEST_CASE("a damaged token shard is refused or read, and never crashes", "[fuzz]") {
  Random random{20};
  const Scratch scratch;
  TokenShardWriter writer(scratch.path() / "a.pt.gz", 1000);
  TokenShardWriter::Block block;
  writer.pack(std::vector<TokenId>(12, 7), block);
  writer.write(block, std::array{5U, 0U, 7U});
  const std::string archive(open_decompressed(writer.commit().path)->peek(1 << 20));
  int refused = 0;
  for (int round = 0; round < rounds(1000); ++round) {
    std::string changed = archive;
    changed[random.below(changed.size())] = archive[random.below(archive.size())];
    Buffer<TokenId> ids;
    try {
      for (TokenShardReader reader(scratch.write("b.pt.gz", gzipped(changed))); reader.next(ids);) {
      }
    } catch (const DamagedFile&) {
      ++refused;
    }
    REQUIRE(ids.size() < archive.size());
  }
  CHECK(refused > 0);
}

}  // namespace
}  // namespace corpusmill
