#pragma once

#include "contract/encoding.h"
#include "plan/plan.h"

// The steps that give a run its tokenizer.
namespace corpusmill {

bool has_given_tokenizer(const Plan& plan);
/// Throws a usage error if there is none.
TaskTokenizer given_tokenizer(Plan& plan);
/// The same, for a recipe that frames each document. `way_out` ends the message about a missing end token.
TaskTokenizer framing_tokenizer(Plan& plan, bool needs_end_token, std::string_view way_out = "");
/// The given tokenizer's start token, if --add-bos asks for it.
std::vector<TokenId> start_ids(Plan& plan);
/// For the message that there is no such token: what a config named in vain, in brackets, or nothing.
std::string passed_over_text(const FramingToken& token);
TaskTokenizer trained_tokenizer(Plan& plan, const RunFile& file);

Encoding encoding_with(Plan& plan, TaskTokenizer tokenizer);

}  // namespace corpusmill
