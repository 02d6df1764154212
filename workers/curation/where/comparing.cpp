#include "curation/where/comparing.h"

#include <compare>
#include <cstring>

#include "base/unicode/utf8.h"
#include "corpus/spelled_values.h"

namespace corpusmill {
namespace {

bool is_missing(const Json& value) { return value.is_null() || is_absent(value); }
const std::string& string_of(const Json& value) { return value.get_ref<const std::string&>(); }

long double exactly(const Json& number) {
  static_assert(std::numeric_limits<long double>::digits >= 64, "every 64-bit integer must be exact");
  if (number.is_number_float()) return number.get<double>();
  return number.is_number_unsigned() ? static_cast<long double>(number.get<uint64_t>())
                                     : static_cast<long double>(number.get<int64_t>());
}

/// Spreadsheets in many languages write a decimal comma. But 1,234 may as well be a thousand, so it is no number.
Json number_in_cell(const std::string& text) {
  constexpr size_t kLongestNumber = 400;
  if (text.size() > kLongestNumber) return absent_value();
  const size_t comma = text.find(',');
  if (comma == std::string::npos) return spelled_number(text);
  const size_t first = text.find_first_not_of("+- ");
  const bool may_be_thousands = trim(text.substr(comma + 1)).size() == 3 && comma - first <= 3 && text[first] != '0';
  return may_be_thousands ? absent_value() : spelled_number(std::string(text).replace(comma, 1, "."));
}

/// Unordered if their types do not suit each other. `are_fields` is false if one is a literal.
std::partial_ordering order_of(const Json& left, const Json& right, bool are_fields) {
  if (left.is_number() && right.is_number()) return exactly(left) <=> exactly(right);
  if (left.is_boolean() && right.is_boolean()) return left.get<bool>() <=> right.get<bool>();
  if (left.is_string() && right.is_string()) {
    // Two cells of a CSV file must compare as the numbers would in any other format.
    if (const Json number = are_fields ? number_in_cell(string_of(left)) : Json(); number.is_number()) {
      if (const Json other = number_in_cell(string_of(right)); other.is_number()) return order_of(number, other, true);
    }
    return string_of(left) <=> string_of(right);
  }
  if (right.is_string()) return 0 <=> order_of(right, left, are_fields);
  if (left.is_string() && right.is_number()) return order_of(number_in_cell(string_of(left)), right, are_fields);
  if (left.is_string() && right.is_boolean()) return order_of(spelled_boolean(string_of(left)), right, are_fields);
  return std::partial_ordering::unordered;
}

Outcome decided(bool holds) { return {holds ? Truth::yes : Truth::no, true}; }
constexpr Outcome kMismatch{.is_mismatch = true};

Outcome is_in_list(const Json& value, const Json& list, bool are_fields) {
  bool has_compared = false;
  bool has_items = false;
  for (const Json& item : list) {
    const std::partial_ordering order = order_of(value, item, are_fields);
    if (std::is_eq(order)) return decided(true);
    has_compared = has_compared || order != std::partial_ordering::unordered;
    has_items = has_items || !item.is_null();
  }
  return has_items && !has_compared ? kMismatch : Outcome{Truth::no, has_compared};
}

Outcome is_in(const Json& value, const Json& whole, bool are_fields) {
  if (whole.is_array()) return is_in_list(value, whole, are_fields);
  if (whole.is_string()) {
    const std::string& text = string_of(whole);
    if (const Json inner = spelled_collection(text); !is_absent(inner)) return is_in(value, inner, are_fields);
    if (!value.is_string()) return kMismatch;
    // Unlike `find`, it takes linear time.
    return decided(memmem(text.data(), text.size(), string_of(value).data(), string_of(value).size()) != nullptr);
  }
  if (!whole.is_object() || !value.is_string()) return kMismatch;
  // A struct of a table has null where JSON has no key.
  const auto member = whole.find(string_of(value));
  return decided(member != whole.end() && !member->is_null());
}

bool spells_collection(const Json& value) {
  return value.is_string() && !is_absent(spelled_collection(string_of(value)));
}

Outcome relate(Condition::Relation relation, std::partial_ordering order) {
  using Relation = Condition::Relation;
  if (order == std::partial_ordering::unordered) return kMismatch;
  if (std::is_eq(order)) return decided(relation != Relation::less && relation != Relation::greater);
  return decided(std::is_lt(order) ? relation == Relation::less || relation == Relation::at_most
                                   : relation == Relation::greater || relation == Relation::at_least);
}

void append_until(const Json& value, size_t limit, std::string& out) {
  if (value.is_string()) {
    const std::string_view text = string_of(value);
    const std::string_view shown = text.substr(0, character_start(text, std::min<size_t>(text.size(), 80)));
    out.append("\"").append(is_valid_utf8(shown) ? shown : kReplacementCharacter);
    out.append(shown.size() < text.size() ? "...\"" : "\"");
  } else if (value.is_array()) {
    out += '[';
    for (size_t index = 0; index < value.size(); ++index) {
      if (index > 0) out += ", ";
      if (out.size() > limit) {
        out += "...";
        break;
      }
      append_until(value[index], limit, out);
    }
    out += ']';
  } else if (value.is_number_float()) {
    fmt::format_to(std::back_inserter(out), "{}", value.get<double>());
  } else if (value.is_number()) {
    out += value.is_number_unsigned() ? std::to_string(value.get<uint64_t>()) : std::to_string(value.get<int64_t>());
  } else if (value.is_boolean()) {
    out += value.get<bool>() ? "true" : "false";
  } else {
    out += value.is_object() ? "an object" : value.is_null() ? "null" : "absent";
  }
}

}  // namespace

Outcome compare_values(const Condition::Comparison& comparison, const Json& left, const Json& right) {
  using Relation = Condition::Relation;
  if (comparison.relation == Relation::is_null) return decided(is_missing(left));
  if (is_missing(left) || is_missing(right)) return {};
  const bool are_fields = comparison.left.field && comparison.right.field;
  Outcome outcome = comparison.relation == Relation::in
                        ? is_in(left, right, are_fields)
                        : relate(comparison.relation, order_of(left, right, are_fields));
  // A title may be "[1]". But if every value is like that, they are lists, which a string does not suit.
  const bool is_left_a_list = comparison.left.field && spells_collection(left) && !spells_collection(right);
  const bool is_right_a_list = comparison.relation != Relation::in && comparison.right.field &&
                               spells_collection(right) && !spells_collection(left);
  outcome.has_compared = outcome.has_compared && !is_left_a_list && !is_right_a_list;
  return outcome;
}

Truth truth_of(const Condition::Node& node, std::span<const Truth> truths) {
  using Kind = Condition::Node::Kind;
  if (node.kind == Kind::comparison) return truths[node.comparison];
  Truth truth = node.kind == Kind::any ? Truth::no : Truth::yes;
  for (const Condition::Node& part : node.parts) {
    const Truth own = truth_of(part, truths);
    truth = node.kind == Kind::any ? std::max(truth, own) : std::min(truth, own);
  }
  if (node.kind != Kind::negation || truth == Truth::unknown) return truth;
  return truth == Truth::yes ? Truth::no : Truth::yes;
}

void append_briefly(const Json& value, std::string& out) { append_until(value, out.size() + 60, out); }

}  // namespace corpusmill
