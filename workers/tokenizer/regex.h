#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "task/json.h"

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

 private:
  std::shared_ptr<re_pattern_buffer> compiled_;
};

}  // namespace corpusmill
