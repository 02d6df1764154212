#include "formats/packed_chunk.h"

#include <array>

#include "formats/little_endian.h"

namespace corpusmill {

std::string PackedHeader::bytes() const {
  std::string header(kMagic);
  put(header, 1, 8);
  put(header, static_cast<uint8_t>(type), 1);
  put(header, tokens, 8);
  return header;
}

PackedHeader PackedHeader::read(const File& file) {
  std::array<char, kBytes> bytes{};
  file.read_at(0, bytes.data(), bytes.size());
  const PackedHeader header{token_type_coded(static_cast<uint8_t>(bytes[15]), file.path()), load<uint64_t>(&bytes[16])};
  if (header.bytes() != std::string_view(bytes.data(), bytes.size())) {
    throw DamagedFile(file.path(), "it is not a packed chunk of version 1");
  }
  if (header.tokens > file.size() || file.size() != kBytes + header.tokens * size_of(header.type)) {
    throw DamagedFile(file.path(), fmt::format("its {} bytes are not the {} tokens that its header promises",
                                               file.size(), header.tokens));
  }
  return header;
}

}  // namespace corpusmill
