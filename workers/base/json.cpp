#include "base/json.h"

#include <algorithm>
#include <set>

#include "base/atomic_file.h"
#include "base/log.h"

namespace corpusmill {

bool is_too_deep(std::string_view json) {
  if (static_cast<size_t>(std::ranges::count_if(json, [](char byte) { return (byte | 0x20) == '{'; })) <=
      kDeepestNesting) {
    return false;
  }
  size_t depth = 0;
  bool in_string = false;
  for (size_t at = 0; at < json.size() && depth <= kDeepestNesting; ++at) {
    if (json[at] == '\\') {
      ++at;
    } else if (json[at] == '"') {
      in_string = !in_string;
    } else if (!in_string && json[at] == '/') {
      // A comment may hold a lone quote.
      const bool is_block = json.substr(at).starts_with("/*");
      at = std::min(is_block ? json.find("*/", at + 2) : json.find_first_of("\r\n", at), json.size()) +
           (is_block ? 1 : 0);
    } else if (!in_string && (json[at] == '[' || json[at] == '{')) {
      ++depth;
    } else if (!in_string && depth > 0 && (json[at] == ']' || json[at] == '}')) {
      --depth;
    }
  }
  return depth > kDeepestNesting;
}

Json read_user_json(const fs::path& path) {
  const auto status = file_status(path);
  if (!status || status->is_directory) throw Error(Cause::usage, "{}: no such file", path.string());
  const std::string text = read_file(path);
  if (is_too_deep(text)) {
    throw Error(Cause::usage, "{} is nested over {} deep. Check that it is the right file", path.string(),
                kDeepestNesting);
  }
  try {
    return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    throw Error(Cause::usage, "{} is not valid JSON: {}", path.string(), message.substr(message.find(']') + 2, 300));
  }
}

std::optional<Json> read_state(const fs::path& path) {
  const auto text = read_file_if_exists(path);
  if (!text) return std::nullopt;
  Json state = Json::parse(*text, nullptr, /*allow_exceptions=*/false);
  if (!state.is_object() || !state["format"].is_number_integer()) return std::nullopt;
  if (state["format"] > kFormatVersion) {
    throw Error(Cause::usage, "{} has format {}, and this corpusmill reads up to {}. Use a newer corpusmill",
                path.string(), state["format"].dump(), kFormatVersion);
  }
  return state;
}

void warn_if_damaged(const fs::path& unreadable, std::string_view consequence) {
  thread_local std::set<fs::path> named;
  if (file_status(unreadable) && named.insert(unreadable).second) {
    log("warning: {} is damaged. {}", unreadable.string(), consequence);
  }
}

void write_state(const fs::path& path, Json state, bool durable) {
  state["format"] = kFormatVersion;
  write_file(path, to_text(state, 1) + "\n", durable);
}

bool is_utf8(const Json& value) { return to_text(value) == value.dump(-1, ' ', false, Json::error_handler_t::ignore); }

std::string to_text(const Json& value, int indent) {
  return value.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

}  // namespace corpusmill
