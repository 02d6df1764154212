#pragma once

#include <arrow/array.h>

#include <nlohmann/json.hpp>

namespace corpusmill {

/// One value of a valid array. NaN gives null, and a date or a time gives its ISO spelling.
nlohmann::json json_at(const arrow::Array& array, int64_t row);

}  // namespace corpusmill
