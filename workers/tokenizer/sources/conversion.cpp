#include "tokenizer/sources/conversion.h"

#include <algorithm>

namespace corpusmill {
namespace {

void append_quoted(std::string_view text, std::string& out) {
  const auto needs_escape = [](unsigned char byte) { return byte < ' ' || byte == '"' || byte == '\\'; };
  if (std::ranges::any_of(text, needs_escape)) {
    out += Json(text).dump();
  } else {
    out.push_back('"');
    out.append(text).push_back('"');
  }
}

template <typename AppendValue>
void append_members(const Json& object, std::string& out, const AppendValue& append_value) {
  for (char before = '{'; const auto& [key, value] : object.items()) {
    out += std::exchange(before, ',');
    append_quoted(key, out);
    out += ':';
    append_value(key, value);
  }
  out += '}';
}

}  // namespace

std::vector<bool> ConvertedNames::special_flags() const {
  std::vector<bool> flags(vocabulary.size());
  for (const TokenId id : special_ids) flags[id] = true;
  return flags;
}

void BpeText::add_token(std::string_view token, TokenId id) {
  if (!vocab_.empty()) vocab_ += ',';
  append_quoted(token, vocab_);
  const fmt::format_int number(id);
  vocab_.push_back(':');
  vocab_.append(number.data(), number.size());
}

void BpeText::add_merge(std::string_view left, std::string_view right) {
  if (!merges_.empty()) merges_ += ',';
  merges_ += '[';
  append_quoted(left, merges_);
  merges_ += ',';
  append_quoted(right, merges_);
  merges_ += ']';
}

void BpeText::add_merge(std::string_view both) {
  if (!merges_.empty()) merges_ += ',';
  append_quoted(both, merges_);
}

std::string BpeText::within(Json definition) const {
  definition["version"] = "1.0";
  definition["model"].update({{"type", "BPE"}, {"vocab", nullptr}, {"merges", nullptr}});
  std::string out;
  out.reserve(vocab_.size() + merges_.size() + (1 << 20));
  const auto append_of_model = [&](const std::string& key, const Json& value) {
    if (key == "vocab") {
      out.append("{").append(vocab_).append("}");
    } else if (key == "merges") {
      out.append("[").append(merges_).append("]");
    } else {
      out += value.dump();
    }
  };
  append_members(definition, out, [&](const std::string& key, const Json& value) {
    if (key == "model") {
      append_members(value, out, append_of_model);
    } else {
      out += value.dump();
    }
  });
  out += '\n';
  return out;
}

Json byte_level_step(bool adds_space, bool splits) {
  return {{"type", "ByteLevel"}, {"add_prefix_space", adds_space}, {"trim_offsets", true}, {"use_regex", splits}};
}

Json split_and_spell(std::string_view pattern, bool keeps_unmatched, bool adds_space) {
  const Json split = {{"type", "Split"},
                      {"pattern", {{"Regex", pattern}}},
                      {"behavior", keeps_unmatched ? "Isolated" : "Removed"},
                      {"invert", !keeps_unmatched}};
  return {{"type", "Sequence"}, {"pretokenizers", Json::array({split, byte_level_step(adds_space, false)})}};
}

}  // namespace corpusmill
