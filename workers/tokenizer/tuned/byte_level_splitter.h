#pragma once

#include "tokenizer/text/code_point_set.h"
#include "tokenizer/tuned/chunk_cuts.h"

// The split patterns of byte-level BPE by hand: cuts for `for_each_chunk_window`, and the exact pieces of a chunk.
namespace corpusmill {

/// The classes of a block's ASCII bytes.
template <typename Block>
struct AsciiClasses {
  explicit AsciiClasses(const Block& block)
      : ascii(~block.non_ascii()),
        letter(block.between('a', 'z') | block.between('A', 'Z')),
        digit(block.between('0', '9')),
        blank(block.equal(' ')),
        space(blank | block.between('\t', '\r')),
        other(ascii & ~(letter | digit | space)) {}

  /// The bytes that are followed, within the text, by a character that is certainly not whitespace.
  uint64_t before_visible(const char* bytes, size_t left) const {
    const Block next(bytes + 1);
    uint64_t doubtful = next.equal(' ') | next.between('\t', '\r');
    if (next.non_ascii() != 0) {
      // Other whitespace starts with C2 85, C2 A0, E1 9A, E2 80, E2 81 or E3 80.
      const Block second(bytes + 2);
      doubtful |= (next.equal('\xC2') | next.between(0xE1, 0xE3)) &
                  (second.between(0x80, 0x81) | second.equal('\x85') | second.equal('\x9A') | second.equal('\xA0'));
    }
    return ~doubtful & simd::within(left - 1);
  }

  uint64_t ascii, letter, digit, blank, space, other;
};

class PatternClasses {
 protected:
  PatternClasses();

  /// The end of the run, from `offset`, of at most `limit` characters that are in `set`.
  static size_t skip(std::string_view text, size_t offset, const CodePointSet& set, size_t limit = SIZE_MAX);
  /// The end of `\s+(?!\S)|\s+`.
  size_t end_of_spaces(std::string_view text) const;

  const CodePointSet& letters_;
  const CodePointSet& numbers_;
  const CodePointSet& spaces_;
  const CodePointSet& others_;
};

class Gpt2Splitter : PatternClasses {
 public:
  template <typename Block>
  class Cuts {
   public:
    uint64_t operator()(const char* bytes, size_t left) {
      const Block block(bytes);
      const AsciiClasses<Block> is(block);
      // The last whitespace before a word always starts a piece, and unless it is a blank, it is one.
      const uint64_t last_space = is.space & is.before_visible(bytes, left);
      const uint64_t letter = after_letter_(is.letter);
      const uint64_t digit = after_digit_(is.digit);
      const uint64_t other = after_other_(is.other);
      const uint64_t contraction = after_apostrophe_(block.equal('\'')) & is.letter;
      const uint64_t changes = (letter & ~is.letter) | (digit & ~is.digit) | (other & ~is.other & ~contraction);
      return last_space | after_lone_space_(last_space & ~is.blank) | (changes & is.ascii);
    }

   private:
    LookBehind<> after_letter_, after_digit_, after_other_, after_apostrophe_, after_lone_space_;
  };

  /// The size of the first piece of `text`, which must not be empty.
  size_t first_piece(std::string_view text) const;
};

/// The pattern of Llama 3, and with single digits, of Qwen.
class Llama3Splitter : PatternClasses {
 public:
  explicit Llama3Splitter(size_t most_digits) : most_digits_(most_digits) {}

  template <typename Block>
  class Cuts {
   public:
    uint64_t operator()(const char* bytes, size_t left) {
      const Block block(bytes);
      const AsciiClasses<Block> is(block);
      const uint64_t before_visible = is.before_visible(bytes, left);
      const uint64_t changes = (after_letter_(is.letter) & ~is.letter) | (after_digit_(is.digit) & ~is.digit) |
                               (after_other_(is.other) & is.digit);
      return (is.blank & before_visible) | after_line_(block.equal('\n') & before_visible) | (changes & is.ascii);
    }

   private:
    LookBehind<> after_letter_, after_digit_, after_other_, after_line_;
  };

  size_t first_piece(std::string_view text) const;

 private:
  size_t most_digits_;
};

}  // namespace corpusmill
