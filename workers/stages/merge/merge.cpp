#include "stages/merge/merge.h"

#include "corpus/decompress.h"
#include "formats/indexed_dataset.h"
#include "base/even_split.h"

namespace corpusmill {
namespace {

/// The lines of several files as one series.
class LineCopier {
 public:
  explicit LineCopier(const Worker& worker) : worker_(worker), parts_(worker.inputs("text-")) {}

  uint64_t size() const {
    uint64_t lines = 0;
    for (const fs::path& part : parts_) lines += worker_.input(part).documents;
    return lines;
  }

  /// Moves on by `count` lines, and writes them if there is a file.
  void pass(uint64_t count, AtomicFile* out) {
    while (count > 0) {
      if (left_in_part_ == 0) {
        const fs::path& part = parts_.at(next_part_++);
        left_in_part_ = worker_.input(part).documents;
        if (out == nullptr && left_in_part_ <= count) count -= std::exchange(left_in_part_, 0);
        if (left_in_part_ > 0) stream_ = open_decompressed(part);
        continue;
      }
      const std::string_view block = stream_->peek(size_t{1} << 20);
      if (block.empty()) throw DamagedFile(parts_[next_part_ - 1], "it does not hold its recorded documents");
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
  std::vector<fs::path> parts_;
  size_t next_part_ = 0;
  std::unique_ptr<PeekableStream> stream_;
  uint64_t left_in_part_ = 0;
};

/// Joins the token files, which have no checksum but their recorded one. Returns their documents.
uint64_t join_tokens(Worker& worker, AtomicFile& out) {
  uint64_t documents = 0;
  uint64_t bytes = 0;
  const std::vector<fs::path> parts = worker.inputs("tokens-");
  for (const fs::path& part : parts) {
    if (part.extension() != ".bin") continue;
    worker.check_input(part, [&out](std::string_view block) { out.write(block); });
    documents += worker.input(part).documents;
    bytes += worker.input(part).size;
    worker.report_progress(static_cast<double>(&part - parts.data()) / static_cast<double>(parts.size()));
  }
  if (bytes == 0) {
    throw Error(Cause::bad_input,
                "the input gave no tokens, and a trainer cannot open an empty file. Check --text-field");
  }
  worker.add_count("documents_read", documents);
  return documents;
}

}  // namespace

void merge_json_lines(Worker& worker) {
  LineCopier lines(worker);
  const EvenSplit split{lines.size(), worker.setting<uint64_t>("jsonl.shards")};
  if (split.items < split.parts) {
    throw Error(Cause::bad_input, "{} documents are left, too few for {} shards. Lower --shards, or keep more",
                split.items, split.parts);
  }
  auto shard = worker.setting<uint64_t>("first_shard");
  lines.pass(split.start(shard), nullptr);
  for (const fs::path& path : worker.outputs()) {
    const uint64_t count = split.size(shard++);
    AtomicFile file(path);
    lines.pass(count, &file);
    if (path == worker.folder().root() / worker.task().outputs.back()) lines.finish();
    worker.add_output(file.commit(), count);
    worker.add_count("documents_read", count);
  }
}

void merge_indexed_datasets(Worker& worker) {
  const std::vector<fs::path> targets = worker.outputs();
  AtomicFile data(targets[0]);
  const uint64_t documents = join_tokens(worker, data);
  std::optional<IndexWriter> index;
  constexpr uint64_t kStep = 65536;
  for (fs::path path : worker.inputs("tokens-")) {
    if (path.extension() != ".idx") continue;
    worker.check_input(path);
    const IndexedDataset part(path.replace_extension());
    if (!index) index.emplace(targets[1], part.type());
    const uint64_t base = index->sequences();
    for (uint64_t first = 0; first < part.sequences(); first += kStep) {
      index->add_sequences(part.lengths(first, std::min(first + kStep, part.sequences())));
    }
    for (uint64_t first = 0; first < part.documents(); first += kStep) {
      index->add_documents(part.boundaries(first + 1, std::min(first + kStep, part.documents())), base);
    }
  }
  // An older index must never stand beside the new ids.
  fs::remove(targets[1]);
  worker.add_output(data.commit(), documents);
  worker.add_output(index->commit());
}

void merge_flat_tokens(Worker& worker) {
  AtomicFile data(worker.outputs().front());
  const uint64_t documents = join_tokens(worker, data);
  worker.add_output(data.commit(), documents);
}

void tally_chunks(Worker& worker) {
  uint64_t chunks = 0;
  uint64_t longest = 0;
  for (const fs::path& path : worker.inputs()) {
    const Json stream = worker.read_manifest(path);
    chunks += stream.at("chunks").get<uint64_t>();
    longest = std::max(longest, stream.at("tokens").get<uint64_t>());
  }
  if (chunks == 0) {
    throw Error(Cause::bad_input,
                "no file was written: the longest stream has {} tokens, less than one chunk. Lower --chunk-size or "
                "--num-processes, or add --write-remainder",
                longest);
  }
}

}  // namespace corpusmill
