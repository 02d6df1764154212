#include "tables/arrow_values.h"

#include <arrow/extension_type.h>
#include <arrow/scalar.h>
#include <arrow/util/float16.h>

#include <array>
#include <charconv>
#include <cmath>

#include "tables/arrow_table.h"

namespace corpusmill {
namespace {

using Json = nlohmann::json;
using arrow::Type;

template <typename Array>
Json plain_at(const arrow::Array& array, int64_t row) {
  return static_cast<const Array&>(array).GetView(row);
}

Json real(double number) { return std::isnan(number) ? Json() : Json(number); }

/// The double that is spelled as `number` prints. The float 0.7 is below the double 0.7, but users mean them as equal.
template <typename... Format>
double as_printed(float number, Format... format) {
  std::array<char, 32> digits{};
  double wide = NAN;
  std::from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, format...).ptr,
                  wide);
  return wide;
}

double half_as_printed(uint16_t bits) {
  using arrow::util::Float16;
  const float number = Float16::FromBits(bits).ToFloat();
  for (int digits = 1; digits <= 5; ++digits) {
    const double wide = as_printed(number, std::chars_format::general, digits);
    if (Float16::FromDouble(wide).bits() == bits) return wide;
  }
  return number;
}

template <typename List>
Json list_at(const arrow::Array& array, int64_t row) {
  const auto& list = static_cast<const List&>(array);
  Json items = Json::array();
  for (int64_t item = 0; item < list.value_length(row); ++item) {
    items.push_back(json_at(*list.values(), list.value_offset(row) + item));
  }
  return items;
}

Json struct_at(const arrow::StructArray& array, int64_t row) {
  Json object = Json::object();
  for (int field = 0; field < array.num_fields(); ++field) {
    object[array.type()->field(field)->name()] = json_at(*array.field(field), row);
  }
  return object;
}

Json map_at(const arrow::MapArray& map, int64_t row) {
  const auto& entries = static_cast<const arrow::StructArray&>(*map.values());
  Json object = Json::object();
  for (int64_t entry = map.value_offset(row); entry < map.value_offset(row + 1); ++entry) {
    const Json key = json_at(*entries.field(0), entry);
    if (key.is_structured()) continue;
    object[key.is_string() ? key.get<std::string>() : key.dump()] = json_at(*entries.field(1), entry);
  }
  return object;
}

Json printed_at(const arrow::Array& array, int64_t row) {
  std::string text = take(array.GetScalar(row))->ToString();
  if (arrow::is_decimal(array.type_id())) return Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (!arrow::is_temporal(array.type_id())) return text;
  // A whole second should equal one that is written without a fraction. Arrow keeps every time zone's times in UTC.
  if (text.ends_with('Z')) text.pop_back();
  const size_t dot = text.find('.');
  if (dot != std::string::npos && text.find_first_not_of('0', dot + 1) == std::string::npos) text.resize(dot);
  return text;
}

}  // namespace

Json json_at(const arrow::Array& array, int64_t row) {
  if (array.IsNull(row)) return nullptr;
  switch (array.type_id()) {
    case Type::BOOL:
      return plain_at<arrow::BooleanArray>(array, row);
    case Type::STRING:
    case Type::BINARY:
      return plain_at<arrow::BinaryArray>(array, row);
    case Type::LARGE_STRING:
    case Type::LARGE_BINARY:
      return plain_at<arrow::LargeBinaryArray>(array, row);
    case Type::STRING_VIEW:
    case Type::BINARY_VIEW:
      return plain_at<arrow::BinaryViewArray>(array, row);
    case Type::FIXED_SIZE_BINARY:
      return plain_at<arrow::FixedSizeBinaryArray>(array, row);
    case Type::INT8:
      return plain_at<arrow::Int8Array>(array, row);
    case Type::INT16:
      return plain_at<arrow::Int16Array>(array, row);
    case Type::INT32:
      return plain_at<arrow::Int32Array>(array, row);
    case Type::INT64:
      return plain_at<arrow::Int64Array>(array, row);
    case Type::UINT8:
      return plain_at<arrow::UInt8Array>(array, row);
    case Type::UINT16:
      return plain_at<arrow::UInt16Array>(array, row);
    case Type::UINT32:
      return plain_at<arrow::UInt32Array>(array, row);
    case Type::UINT64:
      return plain_at<arrow::UInt64Array>(array, row);
    case Type::HALF_FLOAT:
      return real(half_as_printed(static_cast<const arrow::HalfFloatArray&>(array).Value(row)));
    case Type::FLOAT:
      return real(as_printed(static_cast<const arrow::FloatArray&>(array).Value(row)));
    case Type::DOUBLE:
      return real(static_cast<const arrow::DoubleArray&>(array).Value(row));
    case Type::LIST:
      return list_at<arrow::ListArray>(array, row);
    case Type::LARGE_LIST:
      return list_at<arrow::LargeListArray>(array, row);
    case Type::FIXED_SIZE_LIST:
      return list_at<arrow::FixedSizeListArray>(array, row);
    case Type::LIST_VIEW:
      return list_at<arrow::ListViewArray>(array, row);
    case Type::LARGE_LIST_VIEW:
      return list_at<arrow::LargeListViewArray>(array, row);
    case Type::STRUCT:
      return struct_at(static_cast<const arrow::StructArray&>(array), row);
    case Type::MAP:
      return map_at(static_cast<const arrow::MapArray&>(array), row);
    case Type::EXTENSION:
      return json_at(*static_cast<const arrow::ExtensionArray&>(array).storage(), row);
    case Type::DICTIONARY: {
      const auto& coded = static_cast<const arrow::DictionaryArray&>(array);
      return json_at(*coded.dictionary(), coded.GetValueIndex(row));
    }
    default:
      return printed_at(array, row);
  }
}

}  // namespace corpusmill
