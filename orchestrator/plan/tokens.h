#pragma once

#include "contract/tokenize.h"
#include "plan/documents.h"
#include "plan/tokenizers.h"

// The steps that write tokens in the order of the documents.
namespace corpusmill {

/// The tasks of the `tokenize` stage. The recipe names their outputs, and adds the stage.
template <typename Contract>
std::vector<Contract> tokenizing_tasks(Plan& plan, Documents documents, const TaskTokenizer& tokenizer) {
  if (documents.are_in_spills()) documents = store(plan, std::move(documents));
  const Encoding encoding = encoding_with(plan, tokenizer);
  for (TaskDocuments& task : documents.tasks) task.encoding = encoding;
  plan.graph().shards = documents.tasks.size();
  return tasks_for<Contract>(plan, std::move(documents));
}

/// Adds the stages for a Megatron dataset of each of the fields, or one of the text if there are none. Returns the
/// `.bin` and the `.idx` of the first.
std::vector<RunFile> write_indexed_datasets(Plan& plan, const std::vector<WriteIndexedDataset>& parts,
                                            const std::vector<std::string>& fields = {});

}  // namespace corpusmill
