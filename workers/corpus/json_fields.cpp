#include "corpus/json_fields.h"

#include "corpus/scanning.h"
#include "corpus/spelled_values.h"

namespace corpusmill {
namespace {

/// Unless `needs_all`, it leaves out the members that no path names.
simdjson::error_code copy_value(simdjson::ondemand::value value, const WantedFields& wanted, bool needs_all,
                                size_t depth, Json& copy) {
  // A record that is too deep is refused later.
  if (depth >= kDeepestNesting) return simdjson::SUCCESS;
  const std::string_view token = value.raw_json_token();
  if (token.starts_with('"')) {
    std::string_view text;
    SIMDJSON_TRY(value.get_string(/*allow_replacement=*/true).get(text));
    copy = text;
  } else if (token.starts_with('[')) {
    copy = Json::array();
    for (auto item : value.get_array()) {
      SIMDJSON_TRY(item.error());
      SIMDJSON_TRY(copy_value(item.value_unsafe(), wanted, needs_all, depth + 1, copy.emplace_back()));
    }
  } else if (token.starts_with('{')) {
    copy = Json::object();
    for (auto member : value.get_object()) {
      std::string_view key;
      SIMDJSON_TRY(member.unescaped_key(/*allow_replacement=*/true).get(key));
      if (!needs_all && !wanted.may_pass(key)) continue;
      simdjson::ondemand::value inner;
      SIMDJSON_TRY(member.value().get(inner));
      SIMDJSON_TRY(copy_value(inner, wanted, needs_all || wanted.may_end_at(key), depth + 1, copy[std::string(key)]));
    }
  } else if (without_margins(token) == "null") {
    copy = nullptr;
  } else {
    // Python writes NaN and Infinity, which simdjson would refuse.
    copy = token.starts_with('t') || token.starts_with('f') ? spelled_boolean(token) : spelled_number(token);
    if (is_absent(copy)) return simdjson::NUMBER_ERROR;
  }
  return simdjson::SUCCESS;
}

}  // namespace

simdjson::error_code read_wanted_fields(simdjson::ondemand::document& record, const WantedFields& wanted,
                                        std::vector<Json>& found) {
  record.rewind();
  for (auto member : record.get_object()) {
    std::string_view key;
    SIMDJSON_TRY(member.unescaped_key().get(key));
    if (!wanted.has_key(key)) continue;
    simdjson::ondemand::value value;
    SIMDJSON_TRY(member.value().get(value));
    Json copy;
    SIMDJSON_TRY(copy_value(value, wanted, wanted.may_end_at(key), 1, copy));
    wanted.offer(key, std::move(copy), found);
  }
  return simdjson::SUCCESS;
}

}  // namespace corpusmill
