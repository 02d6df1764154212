#pragma once

namespace corpusmill {

// What `Ranks::launch` tells each rank, as `srun` would.
constexpr const char* kLocalRankVariable = "CORPUSMILL_RANK";
constexpr const char* kLocalStartVariable = "CORPUSMILL_START";

}  // namespace corpusmill
