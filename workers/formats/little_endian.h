#pragma once

#include <bit>
#include <cstdint>
#include <string>

namespace corpusmill {

static_assert(std::endian::native == std::endian::little, "every binary format here is little-endian");

/// Appends the low `bytes` bytes of `value`.
inline void put(std::string& out, uint64_t value, size_t bytes) {
  out.append(reinterpret_cast<const char*>(&value), bytes);
}

}  // namespace corpusmill
