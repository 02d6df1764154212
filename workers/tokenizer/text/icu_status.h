#pragma once

#include <unicode/utypes.h>

#include "base/error.h"

namespace corpusmill {

inline void check_icu(UErrorCode status) {
  if (U_FAILURE(status) != 0) {
    throw Error(Cause::error, "ICU failed: {}. Check that its data are installed", u_errorName(status));
  }
}

}  // namespace corpusmill
