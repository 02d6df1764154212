#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace corpusmill {

/// No text has no parts, and a separator at the end is followed by an empty one.
std::vector<std::string> split(std::string_view text, char separator);

std::string ascii_lowercase(std::string_view text);
std::string_view without_byte_order_mark(std::string_view text);

/// Empty unless `text` is nothing but the digits of a number that fits.
std::optional<uint64_t> parse_whole(std::string_view text);

/// "1 task", "2 tasks"
std::string count_of(uint64_t count, std::string_view noun);

}  // namespace corpusmill
