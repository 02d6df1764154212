#pragma once

#include "plan/facts.h"
#include "plan/graph.h"

namespace corpusmill {

/// The whole job graph. A pure function: it touches neither Slurm nor any file.
Graph plan(const Settings& settings, const Facts& facts);

}  // namespace corpusmill
