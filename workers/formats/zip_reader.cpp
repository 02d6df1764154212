#include "base/buffer.h"
#include "formats/zip.h"

namespace corpusmill {

std::optional<std::string> next_zip_member(PeekableStream& stream) {
  constexpr std::string_view kDescriptorSignature = "PK\7\10";
  constexpr size_t kHeaderSize = 30;
  while (true) {
    const std::string_view header = stream.peek(kHeaderSize);
    if (header.size() < kHeaderSize || header.starts_with("PK\1\2")) return std::nullopt;
    if (!header.starts_with(kMemberSignature)) {
      // A descriptor's checksum and sizes could look like a signature.
      stream.skip(header.starts_with(kDescriptorSignature) ? 16 : 1);
      continue;
    }
    const size_t name_size = load<uint16_t>(&header[26]);
    const size_t whole_size = kHeaderSize + name_size + load<uint16_t>(&header[28]);
    const std::string_view whole = stream.peek(whole_size);
    if (whole.size() < whole_size) return std::nullopt;
    stream.skip(whole_size);
    return std::string(whole.substr(kHeaderSize, name_size));
  }
}

}  // namespace corpusmill
