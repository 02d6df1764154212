#pragma once

#include <optional>

#include "corpus/wanted_fields.h"

// Values that are stored as text, as every cell of a CSV file is. These give `absent_value` for any other text.

namespace corpusmill {

/// A whole number that fits 64 bits is exact. NaN gives null.
Json spelled_number(std::string_view text);
/// `true` or `false`, in any case.
Json spelled_boolean(std::string_view text);
/// A list or an object, as JSON has it or as Python or NumPy prints it.
Json spelled_collection(std::string_view text);

/// Takes a string with Python's or JSON's escapes off `text`, whose first character is the quote. Empty if it is not
/// closed.
std::optional<std::string> take_quoted(std::string_view& text);

}  // namespace corpusmill
