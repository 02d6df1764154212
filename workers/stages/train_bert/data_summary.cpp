#include "stages/train_bert/data_summary.h"

#include <set>

namespace corpusmill {

Json describe_run(const Worker& worker) {
  Json run = {{"shards", token_shards(worker, "train_").size()}};
  for (const char* key : {"language", "text.lowercase", "text.cut_runs"}) run[key] = worker.task().options.at(key);
  std::set<TaskId> producers;
  for (const Input& input : worker.task().inputs) {
    if (input.path.ends_with(".pt.gz")) producers.insert(input.producer);
  }
  for (const TaskId& producer : producers) {
    Counts counts = Record::read(worker.folder().record(producer)).value_or(Record{}).counts;
    run["tokens"] = run.value("tokens", uint64_t{0}) + counts["tokens"];
  }
  for (const fs::path& shard : worker.inputs("train_")) {
    run["documents"] = run.value("documents", uint64_t{0}) + worker.input(shard).documents;
  }
  return run;
}

std::vector<fs::path> token_shards(const Worker& worker, std::string_view prefix) {
  std::vector<fs::path> paths = worker.inputs(prefix);
  for (const Source& source : worker.task().sources) {
    if (fs::path(source.path).filename().native().starts_with(prefix)) paths.emplace_back(source.path);
  }
  return paths;
}

}  // namespace corpusmill
