#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "task/error.h"

// Helpers for messages.
namespace corpusmill {

std::vector<std::string> split(std::string_view text, char separator);
std::string last_lines(std::string_view text, size_t count);
/// The last lines of a file, or nothing if it is absent.
std::string tail_of(const fs::path& path, size_t lines);
/// Control characters, which a log may quote from a corpus, must not drive the terminal.
std::string printable(std::string_view text);

/// "1 task", "2 tasks"
std::string count_of(uint64_t count, std::string_view noun);
/// "512 B", "3.5 MiB"
std::string size_text(uint64_t bytes);
/// Sorted numbers as "0-3,7".
std::string ranges_text(const std::vector<size_t>& numbers);

/// " Did you mean NAME?" for the nearest of `known`, or nothing if none is close.
std::string suggestion(std::string_view given, const std::vector<std::string>& known);

}  // namespace corpusmill
