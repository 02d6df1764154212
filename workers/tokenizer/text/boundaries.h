#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

namespace corpusmill {

/// ICU's break iterator over UTF-8. For words it has dictionaries of Chinese, Japanese, Thai, Lao, Khmer and Burmese.
class Boundaries {
 public:
  enum class Kind : uint8_t { grapheme, word, sentence, greek_sentence };

  explicit Boundaries(Kind kind);
  ~Boundaries();

  /// `text` must stay valid until the next call.
  void start(std::string_view text);
  /// The first boundary after `offset`, which must be inside the text.
  size_t after(size_t offset);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace corpusmill
