#pragma once

#include <optional>

#include "tokenizer/text/code_point_set.h"

// Hugging Face takes these from several libraries, each with its own version of Unicode. Ours are ICU's, cut back to
// that version, with the few characters that have since changed category put back.
namespace corpusmill::characters {

const CodePointSet& whitespace();
const CodePointSet& numbers();
/// What `\w` matches in Rust.
const CodePointSet& word();
/// With all of ASCII's symbols.
const CodePointSet& punctuation();
/// What BERT deletes.
const CodePointSet& controls();
const CodePointSet& nonspacing_marks();
const CodePointSet& marks();
/// What BERT makes words of their own.
const CodePointSet& ideographs();
/// ICU's number for its script, with Japanese as one. A blank and an unassigned character have none.
std::optional<int> script_of(char32_t code);

}  // namespace corpusmill::characters
