#pragma once

#include <string>
#include <string_view>

// CoNLL-U, IOB2 and their relatives have a token and its tags on each line, and a blank line after each sentence.
namespace corpusmill {

/// Whether every token line at the start of a file is numbered in its sentence, or has a tag such as `O` or `B-LOC`.
bool looks_like_conll(std::string_view start);

/// What the `# text =` comment of these lines says, or else their tokens with spaces between.
std::string conll_sentence(std::string_view lines);

}  // namespace corpusmill
