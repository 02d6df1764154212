#include "retro/database.h"
#include "stages/retro/arguments_file.h"
#include "stages/retro/stages.h"

namespace corpusmill {
namespace {

using Width = Hdf5Writer::Width;

/// The blocks are no inputs that the plan could name, so they are checked against their tasks' lists here.
std::set<fs::path> checked_blocks(const Worker& worker, const WriteRetroDatabase& task) {
  std::set<fs::path> blocks;
  for (const RunFile& list : task.manifests) {
    const WriteRetroBlocks::Manifest listed = worker.read_manifest(list);
    for (const auto& [name, checksum] : listed.blocks) {
      const fs::path& block = *blocks.insert(worker.folder().root() / name).first;
      if (file_status(block) && checksum_of_file(block) == checksum) continue;
      worker.folder().mark_for_redo(list.producer, name + " is damaged");
      throw Error(Cause::missing_input, "{} is missing or damaged. Resubmit the run to write it again", name);
    }
  }
  return blocks;
}

std::vector<DatasetInfo> survey(const Worker& worker, const WriteRetroDatabase& task) {
  const std::set<fs::path> blocks = checked_blocks(worker, task);
  const fs::path& root = worker.folder().root();
  std::vector<DatasetInfo> infos;
  double ratios = 0;
  for (const WeightedDataset& given : task.datasets) {
    const std::string path = root / given.path;
    DatasetInfo& info = infos.emplace_back();
    info.ratio = given.weight();
    ratios += info.ratio;
    info.prefix = given.prefix.empty() ? path : given.prefix;
    info.path = info.prefix + ".bin";
    info.name = given.name;
    info.db_dir = root / "db" / "individual" / info.name;
    info.n_docs = IndexedDataset(path).documents();
    info.n_docs_train = static_cast<uint64_t>(task.training_share * static_cast<double>(info.n_docs));
    const DatasetTables tables(info.db_dir, infos.size() - 1);
    for (const fs::path& block : tables.blocks()) {
      if (!blocks.contains(block)) {
        throw Error(Cause::usage,
                    "corpusmill did not write {}, but readers would take it for a block. Move it away, and resubmit",
                    block.string());
      }
      info.n_chunks_invalid += Hdf5Reader(block).table("chunks_invalid", 4).rows();
    }
    tables.for_each_offset([&info](uint64_t document, uint64_t chunks) {
      info.n_chunks = chunks;
      if (document < info.n_docs_train) info.n_chunks_train = chunks;
    });
  }
  for (DatasetInfo& info : infos) {
    info.n_chunks_sampled = static_cast<uint64_t>(static_cast<double>(task.sampled_chunks) * info.ratio / ratios);
    if (info.n_chunks_sampled <= info.n_chunks_train) continue;
    throw Error(
        Cause::bad_input,
        "--sampled-chunks asks for {} chunks of {}, which has only {} for training. Lower it, or that dataset's ratio",
        info.n_chunks_sampled, info.prefix, info.n_chunks_train);
  }
  return infos;
}

class MergedFile {
 public:
  MergedFile(const fs::path& path, uint64_t rows) : file_(path), chunks_(file_.add("chunks", rows, 5, Width::uint32)) {
    file_.add("n_written", 1, 0, Width::uint64).append(std::array{rows});
  }
  Hdf5Writer& file() { return file_; }
  void add(const RetroChunk& chunk) { chunks_.append(chunk.row()); }

 private:
  Hdf5Writer file_;
  Hdf5Table& chunks_;
};

void write_merged_tables(Worker& worker, const WriteRetroDatabase& task, const std::vector<DatasetInfo>& infos) {
  const auto sum = [&infos](uint64_t DatasetInfo::* count) {
    uint64_t total = 0;
    for (const DatasetInfo& info : infos) total += info.*count;
    return total;
  };
  MergedFile sampled(task.sampled.path, sum(&DatasetInfo::n_chunks_sampled));
  MergedFile train(task.train.path, sum(&DatasetInfo::n_chunks_train));
  MergedFile valid(task.valid.path, sum(&DatasetInfo::n_chunks) - sum(&DatasetInfo::n_chunks_train));
  Hdf5Table& offsets = train.file().add("doc_offsets", sum(&DatasetInfo::n_docs_train), 3, Width::uint64);
  uint64_t rows_before = 0;
  for (uint64_t dataset = 0; dataset < infos.size(); rows_before += infos[dataset++].n_chunks_train) {
    const DatasetInfo& info = infos[dataset];
    const DatasetTables tables(info.db_dir, dataset);
    uint64_t number = 0;
    tables.for_each_chunk([&](const RetroChunk& chunk) {
      if (number < info.n_chunks_sampled) sampled.add(chunk);
      (number++ < info.n_chunks_train ? train : valid).add(chunk);
    });
    tables.for_each_offset([&](uint64_t document, uint64_t chunks) {
      if (document < info.n_docs_train) offsets.append(std::array{dataset, document, rows_before + chunks});
    });
    worker.report_progress(static_cast<double>(dataset + 1) / static_cast<double>(infos.size()));
  }
  for (MergedFile* merged : {&sampled, &train, &valid}) worker.add_output(merged->file().commit());
  worker.add_count(WriteRetroDatabase::kSampledChunks, sum(&DatasetInfo::n_chunks_sampled));
  worker.add_count(WriteRetroDatabase::kTrainChunks, sum(&DatasetInfo::n_chunks_train));
}

}  // namespace

void write_database(Worker& worker, const WriteRetroDatabase& task) {
  const std::vector<DatasetInfo> infos = survey(worker, task);
  write_merged_tables(worker, task, infos);
  worker.add_output(write_file(task.infos.path, nlohmann::ordered_json(infos).dump(4)));
  write_arguments_file(worker, task, infos);
}

}  // namespace corpusmill
