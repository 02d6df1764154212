#include "inputs/token_origin.h"

#include "contract/record.h"
#include "contract/run_folder.h"
#include "contract/tokenize.h"
#include "system/installation.h"

namespace corpusmill {

std::optional<TokenOrigin> TokenOrigin::of(const fs::path& tokens) {
  const TaskId first{std::string(kTokenizeStage), 0};
  for (const fs::path& folder : {tokens.parent_path(), tokens.parent_path().parent_path()}) {
    const RunFolder run(folder);
    auto task = Task::read(run.task(first));
    if (!task) continue;
    task->options.update(task->settings);
    const auto used = from_values<TaskTokenizer>(task->options);
    return TokenOrigin{folder / used.file, used.roles, Record::read(run.record(first)).value_or(Record{}).vocabulary};
  }
  return std::nullopt;
}

bool TokenOrigin::differs_from(const std::string& other) const {
  if (other.empty() || (vocabulary.empty() && !fs::exists(tokenizer))) return false;
  if (!vocabulary.empty()) return vocabulary != other;
  return ask_worker("tokenize", {{"tokenizer", tokenizer.string()}}).at("traits").at("vocabulary") != other;
}

}  // namespace corpusmill
