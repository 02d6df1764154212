#include "plan/tokens.h"
#include "recipes/recipes.h"

namespace corpusmill {

void plan_megatron(Plan& plan) {
  const bool appends_end_token = plan.settings().as<WriteIndexedDataset>().appends_end_token;
  const TaskTokenizer tokenizer = framing_tokenizer(plan, appends_end_token, "leave out --append-eod");
  write_indexed_dataset(plan, prepare_documents(plan, even_layout(plan)), tokenizer);
}

}  // namespace corpusmill
