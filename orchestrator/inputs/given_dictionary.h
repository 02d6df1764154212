#pragma once

#include "settings/settings.h"

namespace corpusmill {

/// The user's dictionary of Korean, for a vocabulary that the run trains. It is too large to copy.
struct GivenDictionary {
  std::string checksum{};
  /// Why it cannot be used now, if the checksum is the one that the run kept.
  std::string problem{};

  /// What the run in `output` kept stands in for one that is gone, so that later stages can still be run and checked.
  static GivenDictionary gather(const Settings& settings, const fs::path& output);
  void keep(const Settings& settings, const fs::path& output) const;
};

}  // namespace corpusmill
