#pragma once

#include "inputs/survey.h"
#include "plan/graph.h"

namespace corpusmill {

/// The whole job graph. A pure function: it touches neither Slurm nor any file.
Graph plan_graph(const Settings& settings, const Survey& survey);

}  // namespace corpusmill
