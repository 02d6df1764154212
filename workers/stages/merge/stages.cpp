#include "stages/merge/stages.h"

#include "base/even_split.h"
#include "contract/tokenize.h"
#include "corpus/decompress.h"
#include "formats/indexed_dataset.h"

namespace corpusmill {
namespace {

/// The lines of several files as one series.
class LineCopier {
 public:
  LineCopier(const Worker& worker, std::span<const RunFile> parts) : worker_(worker), parts_(parts) {}

  uint64_t size() const {
    uint64_t lines = 0;
    for (const RunFile& part : parts_) lines += worker_.recorded(part).documents;
    return lines;
  }

  /// Moves on by `count` lines, and writes them if there is a file.
  void pass(uint64_t count, AtomicFile* out) {
    while (count > 0) {
      if (left_in_part_ == 0) {
        const RunFile& part = parts_[next_part_++];
        left_in_part_ = worker_.recorded(part).documents;
        if (out == nullptr && left_in_part_ <= count) count -= std::exchange(left_in_part_, 0);
        if (left_in_part_ > 0) stream_ = open_decompressed(part.path);
        continue;
      }
      const std::string_view block = stream_->peek(size_t{1} << 20);
      if (block.empty()) throw DamagedFile(parts_[next_part_ - 1].path, "it does not hold its recorded documents");
      size_t size = 0;
      for (size_t end = 0; count > 0 && (end = block.find('\n', size)) != std::string_view::npos;
           --count, --left_in_part_) {
        size = end + 1;
      }
      if (count > 0) size = block.size();
      if (out != nullptr) out->write(block.substr(0, size));
      stream_->skip(size);
    }
  }

  /// A frame's checksum is at its end, which may lie past the last line that was wanted.
  void finish() {
    if (stream_) stream_->skip_to_end();
  }

 private:
  const Worker& worker_;
  std::span<const RunFile> parts_;
  size_t next_part_ = 0;
  std::unique_ptr<PeekableStream> stream_;
  uint64_t left_in_part_ = 0;
};

/// Joins the token files, which have no checksum but their recorded one. Returns their documents.
uint64_t join_tokens(Worker& worker, std::span<const RunFile> parts, AtomicFile& out) {
  uint64_t documents = 0;
  uint64_t bytes = 0;
  for (const RunFile& part : parts) {
    worker.check_input(part, [&out](std::string_view block) { out.write(block); });
    documents += worker.recorded(part).documents;
    bytes += worker.recorded(part).size;
    worker.report_progress(static_cast<double>(&part - parts.data()) / static_cast<double>(parts.size()));
  }
  if (bytes == 0) {
    throw Error(Cause::bad_input,
                "the input gave no tokens, and a trainer cannot open an empty file. Check --text-field");
  }
  worker.add_count(count::kDocumentsRead, documents);
  return documents;
}

}  // namespace

void merge_json_lines(Worker& worker, const MergeJsonLines& task) {
  LineCopier lines(worker, task.text_parts);
  const EvenSplit split{lines.size(), task.all_shards};
  if (split.items < split.parts) {
    throw Error(Cause::bad_input, "{} documents are left, too few for {} shards. Lower --shards, or keep more",
                split.items, split.parts);
  }
  uint64_t number = task.first_shard;
  lines.pass(split.start(number), nullptr);
  for (const RunFile& shard : task.shards) {
    const uint64_t documents = split.size(number++);
    AtomicFile file(shard.path);
    lines.pass(documents, &file);
    if (&shard == &task.shards.back()) lines.finish();
    worker.add_output(file.commit(), documents);
    worker.add_count(count::kDocumentsRead, documents);
  }
}

void merge_indexed_datasets(Worker& worker, const MergeIndexedDatasets& task) {
  std::vector<RunFile> tokens;
  std::vector<RunFile> indexes;
  for (size_t file = 0; file < task.parts.size(); ++file) {
    (file % 2 == 0 ? tokens : indexes).push_back(task.parts[file]);
  }
  AtomicFile data(task.tokens.path);
  const uint64_t documents = join_tokens(worker, tokens, data);
  std::optional<IndexWriter> index;
  constexpr uint64_t kStep = 65536;
  for (const RunFile& file : indexes) {
    worker.check_input(file);
    const IndexedDataset part(fs::path(file.path).replace_extension());
    if (!index) index.emplace(task.index.path, part.type());
    const uint64_t base = index->sequences();
    for (uint64_t first = 0; first < part.sequences(); first += kStep) {
      index->add_sequences(part.lengths(first, std::min(first + kStep, part.sequences())));
    }
    for (uint64_t first = 0; first < part.documents(); first += kStep) {
      index->add_documents(part.boundaries(first + 1, std::min(first + kStep, part.documents())), base);
    }
  }
  // An older index must never stand beside the new ids.
  discard_file(task.index.path);
  worker.add_output(data.commit(), documents);
  worker.add_output(index->commit());
}

void merge_flat_tokens(Worker& worker, const MergeFlatTokens& task) {
  AtomicFile data(task.tokens.path);
  const uint64_t documents = join_tokens(worker, task.parts, data);
  worker.add_output(data.commit(), documents);
}

void tally_chunks(Worker& worker, const TallyChunks& task) {
  uint64_t chunks = 0;
  uint64_t longest = 0;
  for (const RunFile& manifest : task.manifests) {
    const WritePackedChunks::Manifest stream = worker.read_manifest(manifest);
    chunks += stream.chunks;
    longest = std::max(longest, stream.tokens);
  }
  if (chunks == 0) {
    throw Error(Cause::bad_input,
                "no file was written: the longest stream has {} tokens, less than one chunk. Lower --chunk-size or "
                "--num-processes, or add --write-remainder",
                longest);
  }
}

}  // namespace corpusmill
