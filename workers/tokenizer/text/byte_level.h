#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/buffer.h"

// GPT-2's alphabet, which spells each byte as one visible character.
namespace corpusmill {

std::string to_byte_level(std::string_view bytes);
/// The same, as a view of `scratch`.
std::string_view spell_byte_level(std::string_view bytes, Buffer<char>& scratch);
/// The same for one byte, from 0 to 255.
std::string byte_level_token(size_t byte);
/// Empty if `text` has a character outside the alphabet.
std::optional<std::string> from_byte_level(std::string_view text);
/// The same for one character.
std::optional<char> byte_spelled_as(char32_t code);

}  // namespace corpusmill
