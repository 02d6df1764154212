#include "task/json.h"

#include "task/atomic_file.h"

namespace corpusmill {

Json read_user_json(const fs::path& path) {
  const auto status = file_status(path);
  if (!status || status->is_directory) throw Error(Cause::usage, "{}: no such file", path.string());
  try {
    return Json::parse(read_file(path), nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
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

void write_state(const fs::path& path, Json state, bool durable) {
  state["format"] = kFormatVersion;
  write_file(path, to_text(state, 1) + "\n", durable);
}

bool is_utf8(const Json& value) { return to_text(value) == value.dump(-1, ' ', false, Json::error_handler_t::ignore); }

std::string to_text(const Json& value, int indent) {
  return value.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

}  // namespace corpusmill
