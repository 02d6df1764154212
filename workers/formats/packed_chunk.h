#pragma once

#include "formats/token_type.h"

namespace corpusmill {

/// The header of one of TinyLlama's files, which `tokens` ids follow.
struct PackedHeader {
  static constexpr std::string_view kMagic = "LITPKDS";
  static constexpr size_t kBytes = 24;

  TokenType type = TokenType::uint16;
  uint64_t tokens = 0;

  std::string bytes() const;
  /// Checks the file's size too.
  static PackedHeader read(const File& file);
};

}  // namespace corpusmill
