#include "formats/token_shard_writer.h"

#include "formats/tensor_pickle.h"
#include "formats/zip.h"

namespace corpusmill {

TokenShardWriter::TokenShardWriter(const fs::path& path, size_t vocabulary_size)
    : path_(path), item_bytes_(vocabulary_size <= size_t{INT16_MAX} + 1 ? 2 : 4), scratch_(path) {}

void TokenShardWriter::pack(std::span<const TokenId> ids, Block& block) const {
  block.items.resize(ids.size() * item_bytes_);
  if (item_bytes_ == 2) {
    std::ranges::copy(ids, reinterpret_cast<uint16_t*>(block.items.data()));
  } else {
    std::ranges::copy(ids, reinterpret_cast<uint32_t*>(block.items.data()));
  }
  compress_member(block.items.bytes(), block.member);
}

void TokenShardWriter::write(const Block& block, std::span<const uint32_t> document_lengths) {
  scratch_.write_member(block.member.bytes());
  data_crc_ = crc32_of(block.items.bytes(), data_crc_);
  data_size_ += block.items.size();
  lengths_.insert(lengths_.end(), document_lengths.begin(), document_lengths.end());
}

WrittenFile TokenShardWriter::commit() {
  ZipLayout zip;
  GzipFile file(path_);
  file.write(zip.member("archive/data.pkl", pickle_tensor_list(lengths_, item_bytes_)));
  file.write(zip.member_header("archive/data/0", data_size_, data_crc_));
  file.append(scratch_);
  file.write(zip.member("archive/version", "3\n"));
  file.write(zip.directory());
  return file.commit();
}

}  // namespace corpusmill
