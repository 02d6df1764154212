#include "plan/tokens.h"

#include "contract/merge.h"

namespace corpusmill {
namespace {

std::string dataset_name(const Plan& plan, std::string field) {
  std::ranges::replace(field, '/', '_');
  return fmt::format("{}_{}_document", plan.prefix("corpus"), field.empty() ? "text" : field);
}

}  // namespace

std::vector<RunFile> write_indexed_datasets(Plan& plan, const std::vector<WriteIndexedDataset>& parts,
                                            const std::vector<std::string>& fields) {
  std::vector<WriteIndexedDataset> tasks;
  std::vector<MergeIndexedDatasets> merges;
  for (const std::string& field : fields.empty() ? std::vector{plan.settings().as<Reading>().text_field} : fields) {
    const std::string name = dataset_name(plan, field);
    if (std::ranges::any_of(merges, [&](const auto& other) { return other.tokens.path == name + ".bin"; })) {
      throw Error(Cause::usage, "--json-keys: two keys would give the dataset {}. Give each a run of its own", name);
    }
    merges.push_back({.parts = {}, .tokens = {name + ".bin"}, .index = {name + ".idx"}});
    for (WriteIndexedDataset task : parts) {
      if (!fields.empty()) task.documents.reading.text_field = field;
      if (fields.size() > 1) task.dataset = name;
      task.tokens = part_file("tokens", tasks.size(), "bin");
      task.index = part_file("tokens", tasks.size(), "idx");
      tasks.push_back(std::move(task));
    }
  }
  plan.add_stage(tasks);
  plan.graph().shards = tasks.size();
  for (size_t index = 0; index < tasks.size(); ++index) {
    std::vector<RunFile>& files = merges[index / parts.size()].parts;
    files.insert(files.end(), {tasks[index].tokens, tasks[index].index});
  }
  plan.add_stage(merges);
  return {merges.front().tokens, merges.front().index};
}

}  // namespace corpusmill
