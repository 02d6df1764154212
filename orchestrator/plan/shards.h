#pragma once

#include "plan/documents.h"

// The steps that keep a corpus in shards of one size, with a validation set beside them.
namespace corpusmill {

struct Shards {
  std::vector<RunFile> train;
  /// One file, or as text a part from each task until a stage has joined them.
  std::vector<RunFile> validation;
};

/// Sizes the shards, and groups the input so that each task writes whole ones.
struct ShardLayout {
  DocumentLayout documents;
  /// How many each of the tasks writes.
  std::vector<uint64_t> shards;

  static ShardLayout of(Plan& plan);
};

Shards write_text_shards(Plan& plan, Documents documents, const std::vector<uint64_t>& shards_each);
/// Also joins the validation set.
TaskTokenizer train_tokenizer(Plan& plan, Shards& text);
Shards tokenize_shards(Plan& plan, const Shards& text, const TaskTokenizer& tokenizer);

/// A `tokenizer.json` of ours lower-cases by itself. For any other, the text is lower-cased first.
TextPreparation preparation_for_shards(Plan& plan);

}  // namespace corpusmill
