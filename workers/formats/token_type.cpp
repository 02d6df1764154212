#include "formats/token_type.h"

#include <array>
#include <limits>

namespace corpusmill {
namespace {

constexpr std::array<std::pair<std::string_view, size_t>, 9> kTypes = {
    {{}, {"uint8", 1}, {"int8", 1}, {"int16", 2}, {"int32", 4}, {"int64", 8}, {}, {}, {"uint16", 2}}};

template <typename Item>
void append_as(std::span<const TokenId> ids, Buffer<char>& out) {
  char* items = out.spare(ids.size() * sizeof(Item));
  TokenId all_bits = 0;
  for (const TokenId id : ids) {
    const auto item = static_cast<Item>(id);
    std::memcpy(std::exchange(items, items + sizeof item), &item, sizeof item);
    all_bits |= id;
  }
  if (std::cmp_greater(all_bits, std::numeric_limits<Item>::max())) {
    throw Error(Cause::error, "token {} does not fit in {} bytes", std::ranges::max(ids), sizeof(Item));
  }
  out.end_at(items);
}

template <typename Item>
void read_as(const File& file, uint64_t offset, uint64_t count, Buffer<TokenId>& ids) {
  Buffer<Item> items;
  items.resize(count);
  file.read_at(offset, items.data(), count * sizeof(Item));
  if (!std::ranges::all_of(items, [](Item item) { return std::in_range<TokenId>(item); })) {
    throw DamagedFile(file.path(), fmt::format("it holds a negative or huge id after byte {}", offset));
  }
  ids.end_at(std::ranges::transform(items, ids.spare(count), [](Item item) { return static_cast<TokenId>(item); }).out);
}

}  // namespace

TokenType token_type_coded(uint8_t code, const fs::path& origin) {
  if (code < kTypes.size() && kTypes[code].second > 0) return static_cast<TokenType>(code);
  throw Error(Cause::bad_input, "{} has token type {}, which is not an integer type. Write it again with integer ids",
              origin.string(), code);
}

size_t size_of(TokenType type) { return kTypes[static_cast<size_t>(type)].second; }
std::string_view name_of(TokenType type) { return kTypes[static_cast<size_t>(type)].first; }

void append_tokens(std::span<const TokenId> ids, TokenType type, Buffer<char>& out) {
  (type == TokenType::uint16 ? append_as<uint16_t> : append_as<int32_t>)(ids, out);
}

void read_tokens(const File& file, uint64_t offset, uint64_t count, TokenType type, Buffer<TokenId>& ids) {
  constexpr std::array kReaders = {read_as<uint8_t>, read_as<int8_t>, read_as<int16_t>, read_as<int32_t>,
                                   read_as<int64_t>};
  (type == TokenType::uint16 ? read_as<uint16_t> : kReaders.at(static_cast<size_t>(type) - 1))(file, offset, count,
                                                                                               ids);
}

}  // namespace corpusmill
