#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <string>
#include <string_view>

namespace corpusmill {

struct TextHash : boost::hash<std::string_view> {
  using is_transparent = void;
};

/// A hash map that takes a `string_view` as a key without copying it.
template <typename Value>
using TextMap = boost::unordered_flat_map<std::string, Value, TextHash, std::equal_to<>>;

}  // namespace corpusmill
