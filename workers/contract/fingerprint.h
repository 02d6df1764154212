#pragma once

#include "contract/task.h"

namespace corpusmill {

/// What a task's outputs were made from, in parts, so that a difference can be explained.
struct Fingerprint {
  int version = 1;      ///< of the stage; see `StageTraits`
  Json settings;        ///< those that the stage's contract declares as such
  std::string sources;  ///< names, sizes and modification times
  std::string layout;   ///< the names of the inputs and outputs
  std::string inputs;   ///< the inputs' recorded contents

  /// Everything that the plan alone decides: `inputs` stays empty.
  static Fingerprint planned(const Task& task);
  /// A stored fingerprint, ready to be compared. A setting that it lacks was added later, and counts as being at its
  /// default, which `blank` has. So a new setting makes no run stale.
  Fingerprint completed(const Task& blank) const;
  /// Of the parts as they are, so only a fingerprint with the very same settings has the same.
  std::string digest() const;

  bool operator==(const Fingerprint&) const = default;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Fingerprint, version, settings, sources, layout, inputs)

}  // namespace corpusmill
