#pragma once

#include <cstdint>

namespace corpusmill {

using TokenId = uint32_t;
constexpr TokenId kNoToken = UINT32_MAX;

}  // namespace corpusmill
