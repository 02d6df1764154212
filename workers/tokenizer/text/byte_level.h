#pragma once

#include <optional>
#include <string>
#include <string_view>

// GPT-2's alphabet, which spells each byte as one visible character.
namespace corpusmill {

std::string to_byte_level(std::string_view bytes);
/// The same for one byte, from 0 to 255.
std::string byte_level_token(size_t byte);
/// Empty if `text` has a character outside the alphabet.
std::optional<std::string> from_byte_level(std::string_view text);

}  // namespace corpusmill
