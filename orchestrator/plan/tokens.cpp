#include "plan/tokens.h"

#include "contract/merge.h"

namespace corpusmill {

std::vector<RunFile> write_indexed_dataset(Plan& plan, Documents documents, const TaskTokenizer& tokenizer) {
  auto tasks = tokenizing_tasks<WriteIndexedDataset>(plan, std::move(documents), tokenizer);
  for (size_t index = 0; index < tasks.size(); ++index) {
    tasks[index].tokens = part_file("tokens", index, "bin");
    tasks[index].index = part_file("tokens", index, "idx");
  }
  plan.add_stage(tasks);

  std::string field = plan.settings().as<Reading>().text_field;
  std::ranges::replace(field, '/', '_');
  const std::string name = fmt::format("{}_{}_document", plan.prefix("corpus"), field.empty() ? "text" : field);
  MergeIndexedDatasets merge{.parts = {}, .tokens = {name + ".bin"}, .index = {name + ".idx"}};
  for (const WriteIndexedDataset& task : tasks) merge.parts.insert(merge.parts.end(), {task.tokens, task.index});
  plan.add_single_task(merge);
  return {merge.tokens, merge.index};
}

}  // namespace corpusmill
