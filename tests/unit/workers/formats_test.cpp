#include <numeric>

#include "formats/indexed_dataset.h"
#include "formats/llama_vocabulary.h"
#include "formats/packed_chunk.h"
#include "formats/safetensors_header.h"
#include "formats/token_windows.h"
#include "shuffle/spill.h"
#include "stages/documents/quota.h"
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
    REQUIRE(read_llama_vocabulary(damaged(vocabulary, random)).value_or(std::vector<ScoredPiece>()).size() <
            vocabulary.size() / 8);
    scratch.write("a.idx", damaged(whole, random));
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

TEST_CASE("a damaged chunk or safetensors header is refused or fits its file", "[fuzz]") {
  Random random{30};
  const Scratch scratch;
  const std::string chunk = PackedHeader{TokenType::uint16, 3}.bytes() + "aabbcc";
  const std::string weights =
      SafetensorsHeader::bytes_for({{"w", {{"dtype", "F32"}, {"shape", {1}}, {"data_offsets", {0, 4}}}}}) + "abcd";
  REQUIRE(SafetensorsHeader::read(File::open(scratch.write("whole", weights))).data_start == weights.size() - 4);
  CHECK_THROWS_WITH(SafetensorsHeader::read(File::open(scratch.write("cut", weights.substr(0, weights.size() - 1)))),
                    ContainsSubstring("cut short"));
  for (int round = 0; round < rounds(600); ++round) {
    const File file = File::open(scratch.write("a", damaged(round % 2 == 0 ? chunk : weights, random)));
    try {
      if (round % 2 == 0) {
        const PackedHeader header = PackedHeader::read(file);
        REQUIRE(header.tokens == 3);
      } else {
        const SafetensorsHeader header = SafetensorsHeader::read(file);
        REQUIRE(header.data_start <= file.size());
        for (const Json& tensor : header.tensors) REQUIRE(tensor.contains("data_offsets"));
      }
    } catch (const Error& error) {
      REQUIRE(error.cause() == Cause::bad_input);
    }
  }
}

TEST_CASE("a damaged spill is refused, or gives all its lines", "[fuzz]") {
  Random random{31};
  const Scratch scratch;
  SpillWriter writer(scratch.path() / "spill");
  for (int run = 0; run < 3; ++run) {
    LinePile pile;
    for (uint64_t line = 0; line < 5; ++line) pile.add({.key = random.next(), .position = line, .size = 2}, "a\n");
    pile.sort(/*drop_copies=*/false);
    writer.write_run(pile, 1);
  }
  const std::string whole = read_file(writer.commit().path);
  for (int round = 0; round < rounds(600); ++round) {
    std::string lines;
    try {
      const SpillReader reader(scratch.write("spill", round == 0 ? whole : damaged(whole, random)));
      for (uint64_t slice = 0; slice < 2; ++slice) {
        reader.read_slice(slice, 2,
                          [&](const LineHeader& header, const char* line) { lines.append(line, header.size); });
      }
      REQUIRE(std::ranges::count(lines, 'a') == 15);
    } catch (const DamagedFile&) {
      REQUIRE(round > 0);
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
  for (const auto& [documents, kept] : {std::pair(500U, 0U), {501, 1}, {1500, 2}, {2500, 2}}) {
    CHECK(subset_size(0.1, documents) == kept);
  }
}

}  // namespace
}  // namespace corpusmill
