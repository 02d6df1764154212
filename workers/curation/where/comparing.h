#pragma once

#include <span>

#include "curation/where/condition.h"

namespace corpusmill {

/// As in SQL. The order makes `and` the least of its parts, and `or` the greatest.
enum class Truth : uint8_t { no, unknown, yes };

/// What one comparison makes of one record.
struct Outcome {
  Truth truth = Truth::unknown;
  /// It met values whose types suit each other, so the comparison makes sense for this corpus.
  bool has_compared = false;
  /// It is unknown because of the values' types, and not because one is null.
  bool is_mismatch = false;
};

Outcome compare_values(const Condition::Comparison& comparison, const Json& left, const Json& right);

/// `truths` has one for each comparison.
Truth truth_of(const Condition::Node& node, std::span<const Truth> truths);

/// For messages: much as JSON, but cut after some dozens of bytes.
void append_briefly(const Json& value, std::string& out);

}  // namespace corpusmill
