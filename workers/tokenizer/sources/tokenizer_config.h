#pragma once

#include "tokenizer/models/vocabulary.h"

// The special and added tokens that transformers keeps beside a tokenizer.
namespace corpusmill {

/// The folder's `tokenizer_config.json`, `special_tokens_map.json` and `added_tokens.json` as one object.
Json read_tokenizer_config(const fs::path& folder);

/// An entry of "added_tokens", from a string or from an object whose flags win. Its id is null.
Json special_token(const Json& token);

/// The tokens that a config adds, in the order in which they get their ids. Their roles are added to `roles`.
std::vector<Json> configured_tokens(const Json& config, Json& roles);

/// Appends those that `added` lacks, and returns whether there were any.
bool add_new_tokens(Json& added, const std::vector<Json>& tokens);

/// A config's number for a token must be the one that it gets here, or the ids would not be the model's.
void check_token_ids(const std::vector<Json>& tokens, const Vocabulary& vocabulary, const fs::path& file);

}  // namespace corpusmill
