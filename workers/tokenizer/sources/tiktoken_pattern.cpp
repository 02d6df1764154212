#include "tokenizer/sources/tiktoken_pattern.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "base/unicode/utf8.h"

namespace corpusmill {
namespace {

class PatternRewriter {
 public:
  explicit PatternRewriter(std::string_view pattern) : pattern_(pattern), rest_(pattern) {}

  std::string rewrite() && {
    if (!is_valid_utf8(pattern_)) throw Error(Cause::usage, "the pattern is not UTF-8");
    while (!rest_.empty()) {
      start_ = rest_;
      step();
    }
    if (!groups_.empty()) refuse("a group is not closed");
    return std::move(out_);
  }

 private:
  struct Group {
    size_t in_output;
    std::string_view text;  ///< from its start to the end of the pattern
  };

  [[noreturn]] void refuse(std::string_view why = "it may not mean the same to Hugging Face") const {
    throw Error(Cause::usage, "the pattern {:.400} cannot be converted at \"{:.12}\": {}. Write that part another way",
                pattern_, start_, why);
  }

  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  std::string_view take_character() {
    if (rest_.empty()) refuse("it is cut short");
    const size_t size = decode(rest_.data()).size;
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  /// What stands between braces, if they come next, or else `count` characters.
  std::string take_argument(size_t count) {
    std::string argument;
    if (take("{")) {
      while (!take("}")) argument += take_character();
      return argument;
    }
    while (count-- > 0) argument += take_character();
    return argument;
  }

  void step() {
    if (rest_.starts_with('{')) {
      repeat();
    } else if (std::string_view("*+?|").find(rest_.front()) != std::string_view::npos) {
      out_ += take_character();
    } else if (take(")")) {
      close_group();
    } else {
      atom_ = out_.size();
      atom();
    }
  }

  void atom() {
    if (take("(")) {
      open_group();
    } else if (take("[")) {
      character_class();
    } else if (take("\\")) {
      escape();
    } else {
      // Oniguruma's anchors match at every line.
      out_ += take("^") ? "\\A" : take("$") ? "\\z" : take_character();
    }
  }

  /// To Oniguruma, a + or ? after some of these would be a second repeat.
  void repeat() {
    const std::string bounds = take_argument(0);
    const std::vector<std::string> parts = split(bounds, ',');
    if (parts.empty() || parts.size() > 2 || !parse_whole(parts.front()) ||
        (!parts.back().empty() && parse_whole(parts.back()) < parse_whole(parts.front()))) {
      refuse();
    }
    out_ += "{" + bounds + "}";
    if (parts.size() == 1) take("?");
    if (take("+")) out_.insert(atom_, "(?>").append(")");
  }

  void open_group() {
    groups_.push_back({out_.size(), start_});
    out_ += '(';
    if (!rest_.starts_with('?')) return;
    for (const std::string_view kind : {"?:", "?i:", "?=", "?!", "?<=", "?<!", "?>"}) {
      if (!take(kind)) continue;
      out_ += kind;
      return;
    }
    refuse();
  }

  void close_group() {
    if (groups_.empty()) refuse("no group is open");
    const Group group = groups_.back();
    groups_.pop_back();
    atom_ = group.in_output;
    out_ += ')';
    if (!group.text.starts_with("(?i:")) return;
    // Only Oniguruma folds one character to several, as in ß to ss.
    start_ = group.text;
    const std::string text = ascii_lowercase(group.text.substr(0, group.text.size() - rest_.size()));
    for (const char* risk : {"ss", "st", "ff", "fi", "fl", "\\", "^"}) {
      if (text.find(risk) != std::string::npos) refuse();
    }
    if (!std::ranges::all_of(text, is_ascii)) refuse();
  }

  void character_class() {
    const auto open = [this] {
      // These are ASCII classes to tiktoken, and Unicode ones to Oniguruma.
      if (rest_.starts_with(':')) refuse();
      out_ += take("^") ? "[^" : "[";
      if (take("]")) out_ += "\\]";
    };
    open();
    for (size_t depth = 1; depth > 0;) {
      if (rest_.starts_with("--") || rest_.starts_with("~~")) refuse();
      if (take("[")) {
        open();
        ++depth;
      } else if (take("\\")) {
        escape();
      } else {
        if (rest_.starts_with(']')) --depth;
        out_ += take_character();
      }
    }
  }

  void escape() {
    const char letter = take_character().front();
    const auto is_one_of = [letter](std::string_view letters) {
      return letters.find(letter) != std::string_view::npos;
    };
    if (is_one_of("pP")) {
      out_ += fmt::format("\\{}{{{}}}", letter, take_argument(1));
    } else if (is_one_of("xuU")) {
      // Without braces, Oniguruma would take a byte.
      out_ += fmt::format("\\x{{{}}}", take_argument(letter == 'x' ? 2 : letter == 'u' ? 4 : 8));
    } else if (is_one_of("wW")) {
      out_ += letter == 'w' ? "[" : "[^";
      out_ += R"(\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\x{200C}\x{200D}])";
    } else if (is_one_of("sSdDrntfvAz ") ||
               (std::ispunct(static_cast<unsigned char>(letter)) != 0 && !is_one_of("<>"))) {
      out_ += {'\\', letter};
    } else {
      refuse();
    }
  }

  std::string_view pattern_;
  std::string_view rest_;
  std::string_view start_;  ///< of the construct at hand
  std::string out_;
  size_t atom_ = 0;  ///< where the last thing that can be repeated starts in `out_`
  std::vector<Group> groups_;
};

}  // namespace

std::string pattern_for_oniguruma(std::string_view pattern) { return PatternRewriter(pattern).rewrite(); }

}  // namespace corpusmill
