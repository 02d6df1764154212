#include "retro/database.h"

#include "tokenizer/import.h"
#include "tokenizer/tokenizer.h"

namespace corpusmill {

DatasetTables::DatasetTables(const fs::path& folder, uint64_t dataset) : dataset_(dataset) {
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(folder, absent)) {
    const std::string name = entry.path().filename();
    if (name.ends_with("hdf5") && !name.starts_with('.')) blocks_.push_back(entry.path());
  }
  std::ranges::sort(blocks_);
}

void DatasetTables::for_each_chunk(const std::function<void(const RetroChunk&)>& visit, bool valid) const {
  for (const fs::path& block : blocks_) {
    Hdf5Reader(block)
        .table(valid ? "chunks_valid" : "chunks_invalid", 4)
        .for_each_row([&](std::span<const uint64_t> row) { visit(RetroChunk::of(dataset_, row)); });
  }
}

void DatasetTables::for_each_offset(const std::function<void(uint64_t, uint64_t)>& visit) const {
  uint64_t chunks = 0;
  for (const fs::path& block : blocks_) {
    const uint64_t before = chunks;
    Hdf5Reader(block).table("doc_offsets", 2).for_each_row([&](std::span<const uint64_t> row) {
      chunks = before + row[1];
      visit(row[0], chunks);
    });
  }
}

RetroDatabase::RetroDatabase(fs::path folder)
    : folder_(std::move(folder)),
      arguments_(read_user_json(folder_ / "args.json")),
      infos_(read_user_json(folder_ / "db" / "indexed_dataset_infos.json").get<std::vector<DatasetInfo>>()) {
  // Our own keys are relative to the folder, so they still hold when it has moved.
  const char* key = arguments_.contains("corpusmill_tokenizer")                       ? "corpusmill_tokenizer"
                    : arguments_.at("retro_gpt_tokenizer_type") == "GPT2BPETokenizer" ? "retro_gpt_vocab_file"
                                                                                      : "retro_gpt_tokenizer_model";
  const ImportedTokenizer imported = import_tokenizer(folder_ / arguments_.at(key).get<std::string>());
  tokenizer_ = imported.parse();
  end_of_document_ = arguments_.value("corpusmill_eod_id", SpecialIds::of(*tokenizer_, imported.roles).eos);
}

DatasetTables RetroDatabase::tables(size_t dataset) const {
  const fs::path own = folder_ / "db" / "individual" / infos_.at(dataset).name;
  return {fs::is_directory(own) ? own : fs::path(infos_[dataset].db_dir), dataset};
}

const IndexedDataset& RetroDatabase::dataset(size_t position) {
  if (position >= infos_.size()) {
    throw Error(Cause::bad_input, "a chunk in {} names dataset {}, but there are only {}", folder_.string(), position,
                infos_.size());
  }
  std::string prefix = infos_[position].prefix;
  if (arguments_.contains("corpusmill_datasets")) {
    const std::string recorded = folder_ / arguments_["corpusmill_datasets"].at(position).get<std::string>();
    if (file_status(recorded + ".idx")) prefix = recorded;
  }
  return datasets_.try_emplace(position, prefix).first->second;
}

const Hdf5Table& RetroDatabase::merged(const std::string& name) {
  if (!merged_.contains(name)) {
    const Hdf5Reader file(merged_path(name));
    Hdf5Table chunks = file.table("chunks", 5);
    if (const uint64_t written = file.table("n_written", 0).read(0, 1).front(); written != chunks.rows()) {
      throw DamagedFile(merged_path(name), fmt::format("only {} of its {} rows were written", written, chunks.rows()));
    }
    merged_.emplace(name, std::move(chunks));
  }
  return merged_.at(name);
}

RetroChunk RetroDatabase::chunk(const std::string& name, uint64_t row) {
  const std::vector<uint64_t> numbers = merged(name).read(row, row + 1);
  return RetroChunk::of(numbers[0], std::span(numbers).subspan(1));
}

Buffer<TokenId> RetroDatabase::tokens(const RetroChunk& chunk) {
  Buffer<TokenId> ids;
  dataset(chunk.dataset).read_part(chunk.document, chunk.first, chunk.end, ids);
  return ids;
}

RetroDatabase::Item RetroDatabase::item(const std::string& name, uint64_t row) {
  const RetroChunk found = chunk(name, row);
  const Buffer<TokenId> ids = tokens(found);
  Item item{found.document, {ids.begin(), ids.end()}};
  item.text.resize(std::max<uint64_t>(ids.size(), chunk_length()), end_of_document_);
  return item;
}

}  // namespace corpusmill
