#include "base/simd.h"

#include <cstdlib>
#include <string_view>

namespace corpusmill::simd {

bool use_avx2() {
#if defined(__x86_64__)
  static const bool chosen = [] {
    const char* wanted = std::getenv("CORPUSMILL_SIMD");
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
           (wanted == nullptr || std::string_view(wanted) != "portable");
  }();
  return chosen;
#else
  return false;
#endif
}

}  // namespace corpusmill::simd
