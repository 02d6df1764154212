#include "corpus/spelled_values.h"

#include <charconv>
#include <cmath>

#include "base/strings.h"
#include "base/unicode/utf8.h"
#include "corpus/scanning.h"

namespace corpusmill {
namespace {

template <typename Number, typename... Base>
bool reads_as(std::string_view text, Number& number, Base... base) {
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number, base...);
  return stop == end && error == std::errc();
}

/// Takes `\xFC`, `\u00FC` or `\U000000FC` off `text`, if it starts so.
std::optional<uint32_t> take_escaped_code(std::string_view& text) {
  const size_t digits = text.starts_with("\\x") ? 2 : text.starts_with("\\u") ? 4 : text.starts_with("\\U") ? 8 : 0;
  uint32_t code = 0;
  if (digits == 0 || text.size() < 2 + digits || !reads_as(text.substr(2, digits), code, 16)) return std::nullopt;
  text.remove_prefix(2 + digits);
  return code;
}

std::string take_escape(std::string_view& text) {
  if (const auto code = take_escaped_code(text)) {
    if (*code < 0xD800 || (*code >= 0xE000 && *code <= 0x10FFFF)) return to_utf8(*code);
    std::string_view rest = text;
    const uint32_t low = take_escaped_code(rest).value_or(0);
    if (*code >= 0xDC00 || low < 0xDC00 || low >= 0xE000) return std::string(kReplacementCharacter);
    text = rest;
    return to_utf8(0x10000 + ((*code - 0xD800) << 10) + (low - 0xDC00));
  }
  const size_t known = text.size() < 2 ? std::string_view::npos : std::string_view("\\/'\"`bfnrt").find(text[1]);
  text.remove_prefix(known == std::string_view::npos ? 1 : 2);
  return {known == std::string_view::npos ? '\\' : "\\/'\"`\b\f\n\r\t"[known]};
}

class CollectionReader {
 public:
  explicit CollectionReader(std::string_view text) : rest_(text) {}

  Json all() {
    Json found = value(0);
    return without_indent(rest_).empty() ? found : absent_value();
  }

 private:
  static constexpr int kDeepest = 64;

  bool take(char mark) {
    rest_ = without_indent(rest_);
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  Json value(int depth) {
    if (depth > kDeepest) return absent_value();
    if (take('[')) return items(']', depth);
    if (take('(')) return items(')', depth);
    if (take('{')) return members(depth);
    if (rest_.starts_with('"') || rest_.starts_with('\'')) {
      auto text = take_quoted(rest_);
      return text ? Json(std::move(*text)) : absent_value();
    }
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\r\n,:()[]{}"));
    rest_.remove_prefix(word.size());
    if ((word == "array" || word.starts_with("np.")) && take('(')) {
      // As in `np.float64(0.5)` and `array([1, 2], dtype=int32)`.
      Json inner = value(depth + 1);
      rest_.remove_prefix(std::min(rest_.find(')'), rest_.size()));
      return take(')') ? inner : absent_value();
    }
    if (word == "null" || word == "None") return nullptr;
    Json number = spelled_number(word);
    return is_absent(number) ? spelled_boolean(word) : number;
  }

  /// NumPy prints no commas.
  Json items(char closing, int depth) {
    Json list = Json::array();
    for (; !take(closing); take(',')) {
      if (is_absent(list.emplace_back(value(depth + 1)))) return absent_value();
    }
    return list;
  }

  Json members(int depth) {
    Json object = Json::object();
    for (; !take('}'); take(',')) {
      const Json key = value(depth + 1);
      if (!key.is_string() || !take(':')) return absent_value();
      Json member = value(depth + 1);
      if (is_absent(member)) return member;
      object[key.get_ref<const std::string&>()] = std::move(member);
    }
    return object;
  }

  std::string_view rest_;
};

}  // namespace

Json spelled_number(std::string_view text) {
  text = without_margins(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if (int64_t whole = 0; reads_as(text, whole)) return whole;
  if (uint64_t whole = 0; reads_as(text, whole)) return whole;
  if (double real = 0; reads_as(text, real)) return std::isnan(real) ? Json() : Json(real);
  // It is too large or too small for a double.
  if (long double real = 0; reads_as(text, real)) return std::abs(real) < 1 ? 0.0 : real < 0 ? -HUGE_VAL : HUGE_VAL;
  return absent_value();
}

Json spelled_boolean(std::string_view text) {
  const std::string word = ascii_lowercase(without_margins(text).substr(0, 6));
  return word == "true" || word == "false" ? Json(word == "true") : absent_value();
}

Json spelled_collection(std::string_view text) {
  text = without_margins(text);
  const bool may_be = (text.starts_with('[') && text.ends_with(']')) || (text.starts_with('{') && text.ends_with('}'));
  return may_be ? CollectionReader(text).all() : absent_value();
}

std::optional<std::string> take_quoted(std::string_view& text) {
  const char quote = text.front();
  std::string value;
  for (std::string_view rest = text.substr(1);;) {
    const size_t stop = find_any(rest, 0, quote, '\\');
    if (stop == rest.size()) return std::nullopt;
    value += rest.substr(0, stop);
    rest.remove_prefix(stop);
    if (rest.front() == quote) {
      text = rest.substr(1);
      return value;
    }
    value += take_escape(rest);
  }
}

}  // namespace corpusmill
