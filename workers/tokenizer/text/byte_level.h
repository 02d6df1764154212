#pragma once

#include <optional>
#include <string>
#include <string_view>

// GPT-2's alphabet, which spells each byte as one visible character.
namespace corpusmill {

std::string to_byte_level(std::string_view bytes);
/// Empty if `text` has a character outside the alphabet.
std::optional<std::string> from_byte_level(std::string_view text);

}  // namespace corpusmill
