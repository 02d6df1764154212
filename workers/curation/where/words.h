#pragma once

#include "base/json.h"

namespace corpusmill {

/// The smallest part of a condition.
struct ConditionWord {
  enum class Kind : uint8_t { name, quoted_name, literal, mark, end };

  Kind kind = Kind::end;
  /// As the user wrote it.
  std::string_view text{};
  /// A keyword's or a mark's usual spelling: `and` for `AND` and `&&`.
  std::string meaning{};
  /// Of a literal; the name, of either kind of name.
  Json value{};
};

/// The last is of the kind `end`. They point into `condition`.
std::vector<ConditionWord> words_of_condition(std::string_view condition);

/// Throws a usage error that shows where in `condition` the `place` starts.
[[noreturn]] void refuse_condition(std::string_view condition, std::string_view place, std::string_view advice);

}  // namespace corpusmill
