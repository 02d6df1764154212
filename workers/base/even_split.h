#pragma once

#include <algorithm>
#include <cstdint>

namespace corpusmill {

/// Items dealt in order into parts whose sizes differ by at most one, the larger first.
struct EvenSplit {
  uint64_t items = 0;
  uint64_t parts = 1;

  uint64_t start(uint64_t part) const { return part * (items / parts) + std::min(part, items % parts); }
  uint64_t size(uint64_t part) const { return start(part + 1) - start(part); }
};

}  // namespace corpusmill
