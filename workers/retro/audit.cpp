#include "retro/audit.h"

#include "retro/database.h"

namespace corpusmill {
namespace {

/// Compares a table, row by row, with what it should hold.
class Expectation {
 public:
  Expectation(const Hdf5Table& table, std::string name) : table_(table), name_(std::move(name)) {}

  void next(std::span<const uint64_t> row) {
    if (row_ == table_.rows()) {
      throw Error(Cause::bad_input, "{} has only {} rows, fewer than the blocks give", name_, row_);
    }
    if (used_ == ahead_.size()) {
      ahead_ = table_.read(row_, std::min(row_ + 65536, table_.rows()));
      used_ = 0;
    }
    if (!std::ranges::equal(row, std::span(ahead_).subspan(used_, row.size()))) {
      throw Error(Cause::bad_input, "row {} of {} differs from the blocks", row_, name_);
    }
    used_ += row.size();
    ++row_;
  }
  void end() const {
    if (row_ < table_.rows()) {
      throw Error(Cause::bad_input, "{} has {} rows, but the blocks give {}", name_, table_.rows(), row_);
    }
  }

 private:
  const Hdf5Table& table_;
  std::string name_;
  std::vector<uint64_t> ahead_;
  size_t used_ = 0;
  uint64_t row_ = 0;
};

/// Each document's offset must count the valid chunks up to it.
void check_block(const fs::path& path, uint64_t chunk_length, uint64_t& next_document) {
  const Hdf5Reader block(path);
  const Hdf5Table table = block.table("doc_offsets", 2);
  Expectation offsets(table, path.string() + ", doc_offsets");
  const uint64_t end = next_document + table.rows();
  uint64_t chunks = 0;
  const auto pass_documents_before = [&](uint64_t document) {
    while (next_document < document) offsets.next(std::array{next_document++, chunks});
  };
  block.table("chunks_valid", 4).for_each_row([&](std::span<const uint64_t> row) {
    const RetroChunk chunk = RetroChunk::of(0, row);
    if (chunk.document < next_document || chunk.document >= end || chunk.first % chunk_length != 0 ||
        chunk.end - chunk.first - 1 >= chunk_length || chunk.bert_length == 0) {
      throw Error(Cause::bad_input, "row {} of {} is not a valid chunk of that block", chunks, path.string());
    }
    pass_documents_before(chunk.document);
    ++chunks;
  });
  pass_documents_before(end);
}

void check_counts(const DatasetInfo& info, const DatasetTables& tables, uint64_t chunk_length) {
  DatasetInfo found;
  for (const fs::path& block : tables.blocks()) check_block(block, chunk_length, found.n_docs);
  tables.for_each_offset([&](uint64_t document, uint64_t chunks) {
    found.n_chunks = chunks;
    if (document < info.n_docs_train) found.n_chunks_train = chunks;
  });
  tables.for_each_chunk([&found](const RetroChunk&) { ++found.n_chunks_invalid; }, /*valid=*/false);
  for (const char* key : {"n_docs", "n_chunks", "n_chunks_train", "n_chunks_invalid"}) {
    if (Json(info)[key] == Json(found)[key]) continue;
    throw Error(Cause::bad_input, "indexed_dataset_infos.json gives {} the {} {}, but its blocks give {}", info.name,
                key, Json(info)[key].dump(), Json(found)[key].dump());
  }
}

}  // namespace

void check_retro_tables(const fs::path& folder) {
  RetroDatabase database(folder);
  Expectation sampled(database.merged("sampled"), "merged/sampled.hdf5");
  Expectation train(database.merged("train"), "merged/train.hdf5");
  Expectation valid(database.merged("valid"), "merged/valid.hdf5");
  const Hdf5Table offsets_table = Hdf5Reader(database.merged_path("train")).table("doc_offsets", 3);
  Expectation offsets(offsets_table, "merged/train.hdf5, doc_offsets");
  uint64_t rows_before = 0;
  for (uint64_t dataset = 0; dataset < database.infos().size();
       rows_before += database.infos()[dataset++].n_chunks_train) {
    const DatasetInfo& info = database.infos()[dataset];
    const DatasetTables tables = database.tables(dataset);
    check_counts(info, tables, database.chunk_length());
    uint64_t number = 0;
    tables.for_each_chunk([&](const RetroChunk& chunk) {
      if (number++ < info.n_chunks_sampled) sampled.next(chunk.row());
      (chunk.document < info.n_docs_train ? train : valid).next(chunk.row());
    });
    tables.for_each_offset([&](uint64_t document, uint64_t chunks) {
      if (document < info.n_docs_train) offsets.next(std::array{dataset, document, rows_before + chunks});
    });
  }
  for (const Expectation* table : {&sampled, &train, &valid, &offsets}) table->end();
}

}  // namespace corpusmill
