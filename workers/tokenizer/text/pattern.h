#pragma once

#include <cstdint>

#include "tokenizer/text/alphabet.h"

namespace corpusmill {

/// A regular expression as a tree, whose leaves are numbers of CharacterTests.
struct Pattern {
  enum class Kind : uint8_t {
    character,
    before,      ///< takes nothing, if the next character passes the test
    not_before,  ///< takes nothing, unless it does
    sequence,
    choice,  ///< the first part that leads to a match wins
    one_or_more,
    as_few_as_will_do,  ///< at least one
  };

  Kind kind = Kind::sequence;
  size_t test = 0;
  std::vector<Pattern> parts{};

  static Pattern character(size_t test) { return {Kind::character, test}; }
  static Pattern run_of(size_t test) { return {Kind::one_or_more, 0, {character(test)}}; }
};

/// `source` must be one that Oniguruma accepts. Throws NotCompilable if it looks behind, or further ahead than one
/// character, or has anything else whose meaning is in doubt.
Pattern parse_pattern(std::string_view source, CharacterTests& tests);

}  // namespace corpusmill
