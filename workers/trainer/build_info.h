#pragma once

#include "contract/trainer_build.h"

namespace corpusmill {

/// Of this program.
TrainerBuild build_info();

}  // namespace corpusmill
