#include "formats/gzip.h"

#include <isa-l/igzip_lib.h>

#include <vector>

namespace corpusmill {

void compress_member(std::string_view data, Buffer<char>& member) {
  struct State {
    isal_zstream stream{};
    std::vector<uint8_t> tables = std::vector<uint8_t>(ISAL_DEF_LVL1_DEFAULT);
  };
  thread_local const auto state = std::make_unique<State>();
  const size_t worst_size = data.size() + data.size() / 16 + 1024;
  if (worst_size > UINT32_MAX) throw Error(Cause::error, "cannot compress {} bytes as one block", data.size());

  isal_zstream& stream = state->stream;
  isal_deflate_stateless_init(&stream);
  stream.level = 1;
  stream.level_buf = state->tables.data();
  stream.level_buf_size = static_cast<uint32_t>(state->tables.size());
  stream.gzip_flag = IGZIP_GZIP;
  stream.end_of_stream = 1;
  stream.next_in = reinterpret_cast<uint8_t*>(const_cast<char*>(data.data()));
  stream.avail_in = static_cast<uint32_t>(data.size());
  member.resize(worst_size);
  stream.next_out = reinterpret_cast<uint8_t*>(member.data());
  stream.avail_out = static_cast<uint32_t>(worst_size);
  if (const int result = isal_deflate_stateless(&stream); result != COMP_OK) {
    throw Error(Cause::error, "ISA-L could not compress a block (error {})", result);
  }
  member.resize(stream.total_out);
}

void GzipFile::write_member(std::string_view member) {
  constexpr size_t kTrailer = 8;  // the CRC and size of the uncompressed data
  file_.write(member);
  content_.add(member.substr(member.size() - kTrailer));
  empty_ = false;
}

void GzipFile::write(std::string_view data) {
  Buffer<char> member;
  compress_member(data, member);
  write_member(member.bytes());
}

void GzipFile::append(GzipFile& scratch) {
  File source = scratch.file_.read_back();
  Buffer<char> block;
  block.resize(size_t{256} << 10);
  while (const size_t count = source.read(block.data(), block.size())) file_.write({block.data(), count});
  content_.add(scratch.content_.hex());
}

WrittenFile GzipFile::commit() {
  if (empty_) write(std::string_view("", 0));
  WrittenFile written = file_.commit();
  written.content = content_.hex();
  return written;
}

}  // namespace corpusmill
