#include "tokenizer/steps/pre_tokenizer.h"

#include "base/unicode/utf8.h"
#include "tokenizer/steps/definition.h"
#include "tokenizer/text/byte_level.h"
#include "tokenizer/text/character_classes.h"
#include "tokenizer/text/regex.h"

namespace corpusmill {
namespace {

/// What becomes of a pattern's matches.
enum class Behavior : uint8_t { removed, isolated, merged_with_previous, merged_with_next, contiguous };

Behavior behavior_named(const std::string& name) {
  if (name == "Removed") return Behavior::removed;
  if (name == "Isolated") return Behavior::isolated;
  if (name == "MergedWithPrevious") return Behavior::merged_with_previous;
  if (name == "MergedWithNext") return Behavior::merged_with_next;
  if (name == "Contiguous") return Behavior::contiguous;
  refuse_component("split behavior", name);
}

bool joins(Behavior behavior, bool previous_matched, bool matched) {
  return (behavior == Behavior::merged_with_previous && matched && !previous_matched) ||
         (behavior == Behavior::merged_with_next && previous_matched && !matched) ||
         (behavior == Behavior::contiguous && previous_matched == matched);
}

/// Matches each single character of a set, as a Regex would.
struct AnyOf {
  const CodePointSet& set;

  template <typename Visit>
  void for_each_match(std::string_view text, Visit visit) const {
    for (size_t offset = 0; offset < text.size();) {
      const auto [code, size] = decode(&text[offset]);
      if (set.contains(code)) visit(offset, offset + size);
      offset += size;
    }
  }
};

template <typename Pattern>
PreTokenizer make_split(Pattern pattern, Behavior behavior, bool invert = false) {
  return [pattern = std::move(pattern), behavior, invert](std::string_view piece, bool starts_document,
                                                          const PieceSink& next) {
    size_t begin = 0;
    size_t end = 0;
    bool last_matched = false;
    const auto flush = [&] {
      if (end > begin && !(behavior == Behavior::removed && last_matched)) {
        next(piece.substr(begin, end - begin), starts_document && begin == 0);
      }
      begin = end;
    };
    const auto extend_to = [&](size_t offset, bool matched) {
      if (!joins(behavior, last_matched, matched)) flush();
      end = offset;
      last_matched = matched;
    };
    auto on_match = [&](size_t match_begin, size_t match_end) {
      if (match_begin > end) extend_to(match_begin, invert);
      extend_to(match_end, !invert);
    };
    pattern.for_each_match(piece, std::ref(on_match));
    if (piece.size() > end) extend_to(piece.size(), invert);
    flush();
  };
}

PreTokenizer make_bert() {
  return [words = make_split(AnyOf{characters::whitespace()}, Behavior::removed),
          marks = make_split(AnyOf{characters::punctuation()}, Behavior::isolated)](
             std::string_view piece, bool starts_document, const PieceSink& next) {
    words(piece, starts_document, [&marks, &next](std::string_view word, bool starts) { marks(word, starts, next); });
  };
}

/// Cuts where the kind of character changes. A character without a kind is dropped, or if `joins`, it stays with the
/// piece before it, if there is one.
template <typename KindOf>
PreTokenizer make_runs(KindOf kind_of, bool joins) {
  return [kind_of, joins](std::string_view piece, bool starts_document, const PieceSink& next) {
    size_t begin = 0;
    std::optional<int> kind;
    for (size_t at = 0; at < piece.size(); at += decode(&piece[at]).size) {
      const std::optional<int> own = kind_of(decode(&piece[at]).code);
      if (own == kind || (!own && joins)) continue;
      if (kind) next(piece.substr(begin, at - begin), starts_document && begin == 0);
      begin = at;
      kind = own;
    }
    if (kind) next(piece.substr(begin), starts_document && begin == 0);
  };
}

std::optional<int> word_or_symbol(char32_t code) {
  if (characters::whitespace().contains(code)) return std::nullopt;
  return characters::word().contains(code) ? 1 : 0;
}

PreTokenizer make_fixed_length(size_t length) {
  if (length == 0) throw Error(Cause::usage, "its FixedLength pre-tokenizer has the length 0");
  return [length](std::string_view piece, bool starts_document, const PieceSink& next) {
    for (size_t begin = 0, end = 0; begin < piece.size(); begin = end) {
      for (size_t count = 0; count < length && end < piece.size(); ++count) end += decode(&piece[end]).size;
      next(piece.substr(begin, end - begin), starts_document && begin == 0);
    }
  };
}

PreTokenizer make_metaspace(const Json& step) {
  const std::string mark = step.at("replacement");
  if (count_characters(mark) != 1) throw Error(Cause::usage, "its Metaspace replacement must be one character");
  PreTokenizer split;
  if (step.at("split").get<bool>()) split = make_split(Regex(mark, /*literal=*/true), Behavior::merged_with_next);
  return [mark, split, always = step.at("prepend_scheme") == "always", first = step.at("prepend_scheme") == "first"](
             std::string_view piece, bool starts_document, const PieceSink& next) {
    std::string marked =
        (always || (first && starts_document)) && !piece.starts_with(' ') && !piece.starts_with(mark) ? mark : "";
    const bool is_one_word = piece.find(' ') == std::string_view::npos && piece.find(mark) == std::string_view::npos;
    if (is_one_word) {
      next(marked.append(piece), starts_document);
      return;
    }
    for (const char byte : piece) byte == ' ' ? marked += mark : marked += byte;
    split ? split(marked, starts_document, next) : next(marked, starts_document);
  };
}

PreTokenizer make_byte_level(const Json& step) {
  PreTokenizer split;
  if (step.at("use_regex").get<bool>()) split = make_split(Regex(kGpt2Pattern), Behavior::isolated);
  return [split, add_space = step.at("add_prefix_space").get<bool>()](std::string_view piece, bool starts_document,
                                                                      const PieceSink& next) {
    const std::string spaced = (add_space && !piece.starts_with(' ') ? " " : "") + std::string(piece);
    const PieceSink spell = [&next](std::string_view part, bool starts) { next(to_byte_level(part), starts); };
    split ? split(spaced, starts_document, spell) : spell(spaced, starts_document);
  };
}

}  // namespace

PreTokenizer make_pre_tokenizer(const Json& step) {
  const std::string type = step.at("type");
  if (type == "Metaspace") return make_metaspace(step);
  if (type == "ByteLevel") return make_byte_level(step);
  if (type == "BertPreTokenizer") return make_bert();
  if (type == "WhitespaceSplit") return make_split(AnyOf{characters::whitespace()}, Behavior::removed);
  if (type == "Whitespace") return make_runs(word_or_symbol, /*joins=*/false);
  if (type == "UnicodeScripts") return make_runs(characters::script_of, /*joins=*/true);
  if (type == "FixedLength") return make_fixed_length(step.value("length", size_t{5}));
  if (type == "CharDelimiterSplit") {
    return make_split(Regex(step.at("delimiter").get<std::string>(), /*literal=*/true), Behavior::removed);
  }
  if (type == "Punctuation") {
    return make_split(AnyOf{characters::punctuation()}, behavior_named(step.value("behavior", "Isolated")));
  }
  if (type == "Digits") {
    return make_split(AnyOf{characters::numbers()},
                      step.value("individual_digits", false) ? Behavior::isolated : Behavior::contiguous);
  }
  if (type == "Split") {
    return make_split(Regex::from_json(step.at("pattern")), behavior_named(step.at("behavior")),
                      step.value("invert", false));
  }
  refuse_component("pre-tokenizer", type);
}

void pre_tokenize(std::span<const PreTokenizer> steps, std::string_view text, bool starts_document,
                  const PieceSink& sink) {
  if (text.empty()) return;
  if (steps.empty()) {
    sink(text, starts_document);
    return;
  }
  auto rest = [&](std::string_view part, bool starts) { pre_tokenize(steps.subspan(1), part, starts, sink); };
  steps.front()(text, starts_document, std::ref(rest));
}

}  // namespace corpusmill
