#pragma once

#include <functional>
#include <string>

#include "task/json.h"

namespace corpusmill {

/// Takes one piece of text, and whether it is at the very start of the document.
using PieceSink = std::function<void(std::string_view piece, bool starts_document)>;

/// One step of a `tokenizer.json`'s "pre_tokenizer": it passes the parts of each piece on to `next`.
/// A type that we do not have is refused by name.
using PreTokenizer = std::function<void(std::string_view piece, bool starts_document, const PieceSink& next)>;
PreTokenizer make_pre_tokenizer(const Json& step);

}  // namespace corpusmill
