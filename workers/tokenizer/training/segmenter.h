#pragma once

#include <functional>

#include "tokenizer/text/boundaries.h"
#include "tokenizer/text/code_point_set.h"

namespace corpusmill {

/// Cuts text between the words of scripts that are written without spaces, and nowhere else. One per thread.
class Segmenter {
 public:
  /// The parts, in order, make up `text`. A space or mark before a word stays with it.
  void for_each_part(std::string_view text, const std::function<void(std::string_view)>& visit);

 private:
  Boundaries words_{Boundaries::Kind::word};
  const CodePointSet unspaced_ =
      CodePointSet::from_icu("[[[:scx=Hani:][:scx=Hira:][:scx=Kana:][:Thai:][:Laoo:][:Khmr:][:Mymr:]]&[[:L:][:M:]]]");
  const CodePointSet letters_ = CodePointSet::from_icu("[[:L:][:M:]]");
};

}  // namespace corpusmill
