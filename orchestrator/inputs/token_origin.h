#pragma once

#include "base/json.h"

namespace corpusmill {

/// How a run encoded its token files.
struct TokenOrigin {
  fs::path tokenizer;  ///< that run's file, which may be gone or replaced by now
  Json roles;
  std::string vocabulary;  ///< as in a `Record`; empty if the run has not noted it

  /// Empty unless a run wrote this token file.
  static std::optional<TokenOrigin> of(const fs::path& tokens);
  /// Whether the ids mean something else than in the vocabulary with this digest. False if that cannot be told.
  bool differs_from(const std::string& other) const;
};

}  // namespace corpusmill
