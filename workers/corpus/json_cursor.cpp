#include "corpus/json_cursor.h"

#include "base/json.h"
#include "corpus/scanning.h"

namespace corpusmill {

bool JsonCursor::refill() {
  text_->skip(window_.size());
  window_offset_ += window_.size();
  window_ = text_->view();
  at_ = 0;
  return !window_.empty();
}

int JsonCursor::peek() {
  for (; at_ < window_.size() || refill(); ++at_) {
    const char byte = window_[at_];
    if (byte != ' ' && byte != '\n' && byte != '\r' && byte != '\t') return static_cast<uint8_t>(byte);
    line_ += byte == '\n' ? 1 : 0;
  }
  return kEnd;
}

void JsonCursor::skip_to(uint64_t offset) {
  while (offset >= window_offset_ + window_.size()) {
    if (!refill()) fail_at_end();
  }
  at_ = offset - window_offset_;
}

bool JsonCursor::has_item(char opening, bool is_first) {
  const int closing = opening == '[' ? int{']'} : int{'}'};
  if (!is_first && peek() == ',') {
    take();
    if (peek() == closing) fail("a comma comes before a closing bracket");
  } else if (peek() == closing) {
    take();
    return false;
  } else if (!is_first && peek() != kEnd) {
    fail(fmt::format("a comma or {:c} is missing", closing));
  }
  if (peek() == kEnd) fail_at_end();
  return true;
}

std::string_view JsonCursor::take_key() {
  if (peek() != '"') fail("a key must be in double quotes");
  key_.clear();
  take_value(&key_);
  if (peek() == kEnd) fail_at_end();
  if (peek() != ':') fail("a colon is missing");
  take();
  if (peek() == kEnd) fail_at_end();
  return key_.bytes();
}

void JsonCursor::take_up_to(size_t end, Buffer<char>* out) {
  const std::string_view bytes = window_.substr(at_, end - at_);
  at_ = end;
  if (out == nullptr) return;
  out->append(bytes);
  if (out->size() - value_start_ > longest_value_) {
    throw Error(Cause::bad_input,
                "{}: the record near byte {} is over {} MB. Leave it out, or raise input.max_document_mb",
                path_.string(), offset(), longest_value_ >> 20);
  }
}

void JsonCursor::take_string(Buffer<char>* out) {
  // `end` may pass the window's end by the byte that a backslash escapes.
  for (size_t end = at_ + 1;;) {
    if (end < window_.size()) end = find_any(window_, end, '"', '\\', '\n');
    if (end >= window_.size()) {
      end -= window_.size();
      take_up_to(window_.size(), out);
      if (!refill()) fail_at_end();
    } else if (window_[end] == '\\') {
      end += window_.substr(end + 1).starts_with('\n') ? 1 : 2;
    } else {
      if (window_[end] == '\n') fail("a string holds a raw line end, or is not closed");
      take_up_to(end + 1, out);
      return;
    }
  }
}

void JsonCursor::take_value(Buffer<char>* out) {
  if (out != nullptr) value_start_ = out->size();
  size_t depth = 0;
  do {
    const int next = peek();
    if (next == kEnd) fail_at_end();
    if (next == '"') {
      take_string(out);
    } else if (next == '{' || next == '[') {
      if (++depth > kDeepestNesting) fail(fmt::format("it is nested over {} deep", kDeepestNesting));
      take_up_to(at_ + 1, out);
    } else if (next == '}' || next == ']' || next == ',' || next == ':') {
      if (depth == 0) fail("a value is missing");
      depth -= next == '}' || next == ']' ? 1 : 0;
      take_up_to(at_ + 1, out);
    } else {
      // A number or a word.
      do {
        take_up_to(find_any(window_, at_, ',', '}', ']', '{', '[', '"', ' ', '\n', '\r', '\t'), out);
      } while (at_ == window_.size() && refill());
      // Two words must not become one.
      if (out != nullptr && depth > 0) out->push_back(' ');
    }
  } while (depth > 0);
}

void JsonCursor::fail(std::string_view problem) const {
  throw Error(Cause::bad_input, "{}:{}: not valid JSON: {}. Repair the file", path_.string(), line_, problem);
}

void JsonCursor::fail_at_end() const { throw DamagedFile(path_, "the file is cut short: it ends inside a JSON value"); }

}  // namespace corpusmill
