#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "base/buffer.h"
#include "base/json.h"

struct re_pattern_buffer;

namespace corpusmill {

/// A pattern run by Oniguruma, the engine of Hugging Face. Threads may share one.
class Regex {
 public:
  explicit Regex(std::string_view pattern, bool literal = false);
  /// From `{"Regex": ...}` or `{"String": ...}`.
  static Regex from_json(const Json& pattern);

  /// Calls `visit(begin, end)` for each match, left to right.
  void for_each_match(std::string_view text, const std::function<void(size_t, size_t)>& visit) const;

  /// Returns `text` if nothing matches, else a view of `scratch`.
  std::string_view replace_all(std::string_view text, std::string_view content, Buffer<char>& scratch) const;

 private:
  std::string literal_;  ///< needs no engine
  std::shared_ptr<re_pattern_buffer> compiled_;
};

}  // namespace corpusmill
