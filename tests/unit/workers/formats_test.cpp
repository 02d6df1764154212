#include <numeric>

#include "formats/indexed_dataset.h"
#include "formats/llama_vocabulary.h"
#include "formats/token_windows.h"
#include "shard/quota.h"
#include "support.h"

namespace corpusmill {
namespace {

std::string index_of(const Scratch& scratch, const std::vector<uint32_t>& lengths) {
  IndexWriter writer(scratch.path() / "a.idx", TokenType::uint16);
  std::vector<uint64_t> ends(lengths.size());
  std::iota(ends.begin(), ends.end(), 1);
  writer.add_sequences(lengths);
  writer.add_documents(ends, 0);
  return read_file(writer.commit().path);
}

TEST_CASE("an index has 64-bit offsets") {
  const Scratch scratch;
  CHECK(index_of(scratch, {3, 2}).size() == 82);
  const std::string index = index_of(scratch, {INT32_MAX, INT32_MAX, 7});
  CHECK(load<uint64_t>(&index[34 + 3 * 4 + 2 * 8]) == 4 * uint64_t{INT32_MAX});
}

TEST_CASE("an id that does not fit is never wrapped") {
  Buffer<char> items;
  CHECK_THROWS_AS(append_tokens(std::array<TokenId, 1>{65536}, TokenType::uint16, items), Error);
  CHECK(token_type_for(65499) == TokenType::uint16);
  CHECK(token_type_for(65500) == TokenType::int32);
}

TEST_CASE("a damaged index or vocabulary is refused or read within its bounds", "[fuzz]") {
  Random random{10};
  const Scratch scratch;
  const std::string whole = index_of(scratch, {3, 0, 2, 5});
  const std::string vocabulary = write_llama_vocabulary({{0, "<unk>"}, {0, "<s>"}, {0, "</s>"}, {-1, "\u2581a"}}, 1, 2);
  REQUIRE(read_llama_vocabulary(vocabulary).value_or(std::vector<ScoredPiece>()).at(3).text == " a");
  scratch.write("a.bin", std::string(20, '\1'));
  for (int round = 0; round < rounds(300); ++round) {
    const auto damaged = [&random](std::string bytes) {
      bytes[random.below(bytes.size())] = static_cast<char>(random.next());
      return bytes;
    };
    REQUIRE(read_llama_vocabulary(damaged(vocabulary)).value_or(std::vector<ScoredPiece>()).size() <
            vocabulary.size() / 8);
    scratch.write("a.idx", damaged(whole));
    Buffer<TokenId> ids;
    try {
      const IndexedDataset dataset(scratch.path() / "a");
      for (uint64_t document = 0; document < dataset.documents(); ++document) {
        const std::vector<uint64_t> bounds = dataset.boundaries(document, document + 1);
        dataset.read(bounds[0], bounds[1], ids);
      }
      REQUIRE(ids.size() == 10);
    } catch (const Error& error) {
      REQUIRE(error.cause() == Cause::bad_input);
    }
  }
}

TEST_CASE("shuffling is Python's") {
  std::vector<uint32_t> items(10);
  std::iota(items.begin(), items.end(), 0);
  PythonRandom(42).shuffle(items);
  CHECK(items == std::vector<uint32_t>{7, 3, 2, 8, 5, 6, 9, 4, 0, 1});
}

TEST_CASE("a subset's size is rounded to even") {
  for (const auto& [documents, kept] : {std::pair(500U, 0U), {501, 1}, {1500, 2}, {2500, 2}})
    CHECK(subset_size(0.1, documents) == kept);
}

}  // namespace
}  // namespace corpusmill
