#include "formats/packed_chunk.h"
#include "stages/encode/stages.h"
#include "stages/encode/token_stream.h"

namespace corpusmill {
namespace {

/// Cuts a stream of ids into numbered files, each of which is written as soon as it is full.
class ChunkWriter {
 public:
  ChunkWriter(Worker& worker, std::string prefix, const PackedHeader& header)
      : worker_(worker),
        prefix_(std::move(prefix)),
        header_(header),
        chunk_bytes_(header.tokens * size_of(header.type)) {}

  void write(std::string_view items) {
    while (!items.empty()) {
      if (!file_) open();
      const std::string_view part = items.substr(0, chunk_bytes_ - filled_);
      file_->write(part);
      items.remove_prefix(part.size());
      filled_ += part.size();
      if (filled_ < chunk_bytes_) return;
      worker_.add_output(file_->commit());
      file_.reset();
      filled_ = 0;
      ++chunks_;
    }
  }

  uint64_t chunks() const { return chunks_; }
  /// The tokens of the chunk that is not full.
  uint64_t remainder() const { return filled_ / size_of(header_.type); }

 private:
  void open() {
    file_.emplace(worker_.claim(fmt::format("{}_{}_{:010}.bin", prefix_, worker_.task().id.index, chunks_)));
    file_->write(header_.bytes());
  }

  Worker& worker_;
  std::string prefix_;
  PackedHeader header_;
  uint64_t chunk_bytes_;
  std::optional<AtomicFile> file_;
  uint64_t filled_ = 0;
  uint64_t chunks_ = 0;
};

TokenId filler_of(const SpecialIds& ids) {
  for (const TokenId id : {ids.bos, ids.cls, ids.eos, ids.pad}) {
    if (id != kNoToken) return id;
  }
  return 0;
}

}  // namespace

void write_packed_chunks(Worker& worker, const WritePackedChunks& task) {
  const LoadedEncoding encoding(worker, task.documents.encoding);
  const PackedHeader header{token_type_for(encoding.vocabulary_size()), task.chunk_size};
  ChunkWriter writer(worker, task.prefix, header);
  const uint64_t documents = encode_documents(worker, task.documents, encoding,
                                              {.type = header.type,
                                               .before = task.start_ids,
                                               .after = task.appends_end_token ? encoding.special.eos : kNoToken},
                                              [&](const EncodedBatch& batch) { writer.write(batch.items.bytes()); });
  const uint64_t tokens = writer.chunks() * header.tokens + writer.remainder();
  const uint64_t filler = task.writes_remainder && writer.remainder() > 0 ? header.tokens - writer.remainder() : 0;
  for (uint64_t left = filler; left > 0;) {
    const std::vector<TokenId> ids(std::min<uint64_t>(left, 65536), filler_of(encoding.special));
    Buffer<char> items;
    append_tokens(ids, header.type, items);
    writer.write(items.bytes());
    left -= ids.size();
  }
  if (writer.chunks() == 0 && task.is_only_stream) {
    throw Error(Cause::bad_input,
                "no file was written: the input has {} tokens, less than one chunk of {}. Lower --chunk-size, or add "
                "--write-remainder",
                tokens, header.tokens);
  }
  worker.add_count(WritePackedChunks::kChunks, writer.chunks());
  worker.add_count(WritePackedChunks::kFillerTokens, filler);
  worker.add_count(WritePackedChunks::kUnwrittenTokens, writer.remainder());
  worker.write_manifest(task.manifest, WritePackedChunks::Manifest{writer.chunks(), tokens}, documents);
}

}  // namespace corpusmill
