#include "formats/zip.h"

#include <isa-l/crc.h>

#include "formats/little_endian.h"

namespace corpusmill {
namespace {

constexpr uint64_t kZip64Version = 45;
/// In a short field: "see the ZIP64 field".
constexpr uint64_t kSeeZip64 = UINT64_MAX;

/// The fields that a member's header and its directory entry share, up to the length of the name.
void put_shared_fields(std::string& out, std::string_view name, uint32_t crc) {
  constexpr uint64_t kFirstDay = 0x21;  // 1 January 1980
  put(out, kZip64Version, 2);
  put(out, 0, 6);  // flags, method "stored", time
  put(out, kFirstDay, 2);
  put(out, crc, 4);
  put(out, kSeeZip64, 8);  // both sizes
  put(out, name.size(), 2);
}

std::string zip64_field(std::initializer_list<uint64_t> values) {
  std::string field;
  put(field, 1, 2);
  put(field, values.size() * 8, 2);
  for (const uint64_t value : values) put(field, value, 8);
  return field;
}

}  // namespace

uint32_t crc32_of(std::string_view bytes, uint32_t so_far) {
  return crc32_gzip_refl(so_far, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

std::string ZipLayout::member_header(std::string_view name, uint64_t size, uint32_t crc) {
  const std::string sizes_and_place = zip64_field({size, size, offset_});
  entries_ += "PK\1\2";
  put(entries_, kZip64Version, 2);
  put_shared_fields(entries_, name, crc);
  put(entries_, sizes_and_place.size(), 2);
  put(entries_, 0, 6);  // comment length, disk, internal attributes
  put(entries_, 0, 4);  // external attributes
  put(entries_, kSeeZip64, 4);
  entries_.append(name).append(sizes_and_place);

  const std::string sizes = zip64_field({size, size});
  std::string header(kMemberSignature);
  put_shared_fields(header, name, crc);
  put(header, sizes.size(), 2);
  header.append(name).append(sizes);
  offset_ += header.size() + size;
  ++members_;
  return header;
}

std::string ZipLayout::member(std::string_view name, std::string_view data) {
  return member_header(name, data.size(), crc32_of(data)).append(data);
}

std::string ZipLayout::directory() const {
  std::string out = entries_ + "PK\6\6";
  put(out, 44, 8);  // the size of the rest of this record
  put(out, kZip64Version, 2);
  put(out, kZip64Version, 2);
  put(out, 0, 8);  // disk numbers
  for (const uint64_t value : {members_, members_, uint64_t{entries_.size()}, offset_}) put(out, value, 8);

  out += "PK\6\7";
  put(out, 0, 4);
  put(out, offset_ + entries_.size(), 8);
  put(out, 1, 4);  // disks

  out += "PK\5\6";
  put(out, 0, 4);
  put(out, members_, 2);
  put(out, members_, 2);
  put(out, entries_.size(), 4);
  put(out, std::min<uint64_t>(offset_, UINT32_MAX), 4);
  put(out, 0, 2);  // comment length
  return out;
}

}  // namespace corpusmill
