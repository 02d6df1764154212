#include "tokenizer/pre_tokenizer.h"

#include "tokenizer/byte_level.h"
#include "tokenizer/definition.h"
#include "tokenizer/regex.h"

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

PreTokenizer make_split(Regex pattern, Behavior behavior, bool invert = false) {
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
    pattern.for_each_match(piece, [&](size_t match_begin, size_t match_end) {
      if (match_begin > end) extend_to(match_begin, invert);
      extend_to(match_end, !invert);
    });
    if (piece.size() > end) extend_to(piece.size(), invert);
    flush();
  };
}

PreTokenizer make_metaspace(const Json& step) {
  const std::string mark = step.at("replacement");
  PreTokenizer split;
  if (step.at("split").get<bool>()) split = make_split(Regex(mark, /*literal=*/true), Behavior::merged_with_next);
  return [mark, split, scheme = step.at("prepend_scheme").get<std::string>()](
             std::string_view piece, bool starts_document, const PieceSink& next) {
    std::string marked;
    for (const char& byte : piece) marked += byte == ' ' ? std::string_view(mark) : std::string_view(&byte, 1);
    if (!marked.starts_with(mark) && (scheme == "always" || (scheme == "first" && starts_document)))
      marked.insert(0, mark);
    split ? split(marked, starts_document, next) : next(marked, starts_document);
  };
}

PreTokenizer make_byte_level(const Json& step) {
  PreTokenizer split;
  if (step.at("use_regex").get<bool>()) {
    split = make_split(Regex(R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)"),
                       Behavior::isolated);
  }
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
  if (type == "Split") {
    return make_split(Regex::from_json(step.at("pattern")), behavior_named(step.at("behavior")),
                      step.value("invert", false));
  }
  refuse_component("pre-tokenizer", type);
}

}  // namespace corpusmill
