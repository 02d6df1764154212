#include "shard/document_cap.h"

#include "shard/selection.h"

namespace corpusmill {

std::optional<DocumentCap> DocumentCap::for_task(const Worker& worker) {
  const auto cap = worker.setting<uint64_t>("shard.max_documents");
  if (cap == 0) return std::nullopt;
  std::vector<uint64_t> before = {0};
  for (const fs::path& path : worker.inputs()) {
    const auto count = read_state(path);
    if (!count || !count->contains("documents")) throw DamagedFile(path, "it holds no count");
    before.push_back(before.back() + count->at("documents").get<uint64_t>());
  }
  const uint64_t total = before.back();
  if (total <= cap) return std::nullopt;
  const auto share = [&](size_t task) {
    return static_cast<uint64_t>(static_cast<__uint128_t>(before.at(task)) * cap / total);
  };
  const size_t task = worker.task().id.index;
  return DocumentCap(share(task + 1) - share(task), before[task + 1] - before[task],
                     Random{worker.setting<uint64_t>("seed"), task});
}

bool DocumentCap::keep_next() {
  if (left_ == 0) throw Error(Cause::error, "the input has more documents than when it was counted");
  const bool keep = random_.below(left_--) < wanted_;
  wanted_ -= keep ? 1 : 0;
  return keep;
}

void count_documents(Worker& worker) {
  Pipeline pipeline;
  Selection selection(worker, pipeline);
  pipeline.run(worker.threads(), [&](unsigned) {
    Batch batch;
    for (std::vector<Candidate> candidates; selection.next(batch, candidates);) {
    }
  });
  const uint64_t documents = selection.report();
  const Json count = {{"format", kFormatVersion}, {"documents", documents}};
  worker.add_output(write_file(worker.outputs().front(), to_text(count)), documents);
}

double estimate_documents_per_byte(const std::vector<fs::path>& files, const Json& settings) {
  constexpr uint64_t kBatchesPerFile = 8;
  ReadOptions options = read_options(settings);
  options.max_bad_share = 1;
  options.needs_quality = false;
  double documents = 0;
  double bytes = 0;
  for (const fs::path& file : files) {
    Pipeline pipeline;
    CorpusReader reader({file}, options, pipeline);
    double seen = 0;
    for (Batch batch; batch.number() + 1 < kBatchesPerFile && reader.next(batch);) {
      seen += static_cast<double>(batch.documents().size());
    }
    documents += reader.progress() > 0 ? seen / reader.progress() : 0;
    bytes += static_cast<double>(fs::file_size(file));
  }
  return documents / std::max(bytes, 1.0);
}

}  // namespace corpusmill
