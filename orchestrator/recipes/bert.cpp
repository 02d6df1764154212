#include "plan/tokenizers.h"
#include "plan/training.h"
#include "recipes/recipes.h"

namespace corpusmill {

void plan_bert(Plan& plan) {
  if (has_given_shards(plan)) return train_on_given_shards(plan);
  ShardLayout layout = ShardLayout::of(plan);
  Shards text = write_text_shards(plan, prepare_documents(plan, std::move(layout.documents)), layout.shards);
  const TaskTokenizer tokenizer = has_given_tokenizer(plan) ? given_tokenizer(plan) : train_tokenizer(plan, text);
  train_bert(plan, tokenize_shards(plan, text, tokenizer), tokenizer);
}

}  // namespace corpusmill
