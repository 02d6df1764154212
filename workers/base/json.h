#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "base/error.h"

namespace corpusmill {

using Json = nlohmann::json;

/// The version of every JSON file under DIR/.corpusmill/ and of checkpoints.
constexpr int kFormatVersion = 1;

/// Copying or walking JSON that is nested more deeply could overflow the stack.
constexpr size_t kDeepestNesting = 1024;
bool is_too_deep(std::string_view json);

/// Reads a file that a user wrote. Comments and a byte order mark are allowed; a mistake is a usage error.
Json read_user_json(const fs::path& path);

/// Reads one of our own files. Empty if it is absent or unreadable as JSON; throws if a newer version wrote it.
std::optional<Json> read_state(const fs::path& path);
/// Empty if `json` has another shape.
template <typename T>
std::optional<T> parsed_as(const Json& json) {
  try {
    return json.get<T>();
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

template <typename T>
std::optional<T> read_state_as(const fs::path& path) {
  const auto state = read_state(path);
  return state ? parsed_as<T>(*state) : std::nullopt;
}

/// Says, once for each file, that one of ours is damaged if it exists. `consequence` is one or more whole sentences.
void warn_if_damaged(const fs::path& unreadable, std::string_view consequence);

/// Writes one of our own files atomically, with its format version.
void write_state(const fs::path& path, Json state, bool durable = true);

/// False if a string in `value`, such as a file name, could not be stored unchanged.
bool is_utf8(const Json& value);

/// Like `dump`, but a byte that is not UTF-8, as a message may quote, becomes U+FFFD instead of an exception.
std::string to_text(const Json& value, int indent = -1);

}  // namespace corpusmill
