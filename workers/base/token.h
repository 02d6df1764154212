#pragma once

#include <cstdint>
#include <string_view>

namespace corpusmill {

using TokenId = uint32_t;
constexpr TokenId kNoToken = UINT32_MAX;
/// The word cache keeps a count in the top byte of an id.
constexpr TokenId kIdLimit = TokenId{1} << 24;

/// What stands for a space in the tokens of SentencePiece and its kin.
constexpr std::string_view kSpaceMark = "▁";

}  // namespace corpusmill
