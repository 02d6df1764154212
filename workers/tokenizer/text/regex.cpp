#include "tokenizer/text/regex.h"

#include <oniguruma.h>

#include <array>

#include "base/unicode/utf8.h"
#include "tokenizer/text/text_edit.h"

namespace corpusmill {
namespace {

std::string describe(int code, OnigErrorInfo* info) {
  std::array<OnigUChar, ONIG_MAX_ERROR_MESSAGE_LEN> message{};
  onig_error_code_to_str(message.data(), code, info);
  return reinterpret_cast<const char*>(message.data());
}

}  // namespace

Regex::Regex(std::string_view pattern, bool literal) : literal_(literal ? pattern : "") {
  if (!literal_.empty()) return;
  [[maybe_unused]] static const int initialised = [] {
    OnigEncoding utf8 = ONIG_ENCODING_UTF8;
    return onig_initialize(&utf8, 1);
  }();
  const auto* start = reinterpret_cast<const OnigUChar*>(pattern.data());
  OnigRegex compiled = nullptr;
  OnigErrorInfo info{};
  const int result = onig_new(&compiled, start, start + pattern.size(), ONIG_OPTION_NONE, ONIG_ENCODING_UTF8,
                              ONIG_SYNTAX_DEFAULT, &info);
  if (result != ONIG_NORMAL) {
    throw Error(Cause::usage, "the pattern {} is invalid: {}", pattern, describe(result, &info));
  }
  compiled_.reset(compiled, onig_free);
}

Regex Regex::from_json(const Json& pattern) {
  const bool literal = pattern.contains("String");
  return Regex(pattern.at(literal ? "String" : "Regex").get<std::string>(), literal);
}

void Regex::for_each_match(std::string_view text, const std::function<void(size_t, size_t)>& visit) const {
  if (text.empty()) return;
  if (!literal_.empty()) {
    for (size_t at = text.find(literal_); at != std::string_view::npos;
         at = text.find(literal_, at + literal_.size())) {
      visit(at, at + literal_.size());
    }
    return;
  }
  const auto* start = reinterpret_cast<const OnigUChar*>(text.data());
  const auto* end = start + text.size();
  const std::unique_ptr<OnigRegion, void (*)(OnigRegion*)> region(onig_region_new(),
                                                                  [](OnigRegion* used) { onig_region_free(used, 1); });
  std::optional<size_t> last_end;
  for (size_t offset = 0; offset <= text.size();) {
    const int result = onig_search(compiled_.get(), start, end, start + offset, end, region.get(), ONIG_OPTION_NONE);
    if (result == ONIG_MISMATCH) return;
    if (result < 0) throw Error(Cause::bad_input, "the tokenizer's pattern failed: {}", describe(result, nullptr));
    const auto match_begin = static_cast<size_t>(region->beg[0]);
    const auto match_end = static_cast<size_t>(region->end[0]);
    if (match_begin == match_end && match_end == last_end) {
      offset += offset < text.size() ? decode(&text[offset]).size : 1;
      continue;
    }
    visit(match_begin, match_end);
    last_end = offset = match_end;
  }
}

std::string_view Regex::replace_all(std::string_view text, std::string_view content, Buffer<char>& scratch) const {
  TextEdit edit(text, scratch);
  for_each_match(text, [&](size_t begin, size_t end) { edit.replace(begin, end, content); });
  return edit.result();
}

}  // namespace corpusmill
