#pragma once

#include "plan/plan.h"

namespace corpusmill {

// For the recipes that write tokens in the order of the documents.

/// `way_out` ends the message about a missing end-of-document token.
void require_tokenizer(const GraphBuilder& builder, bool needs_eos, std::string_view way_out = "");

/// The `tokenize` stage, with a task for each share, or after a shuffle `shuffled_tasks` of them.
Stage& add_tokenizing(GraphBuilder& builder, const std::vector<Share>& shares, uint64_t shuffled_tasks,
                      std::string_view writes);
/// With even shares.
Stage& add_tokenizing(GraphBuilder& builder, std::string_view writes);

}  // namespace corpusmill
