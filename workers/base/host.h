#pragma once

#include <initializer_list>
#include <string>

namespace corpusmill {

/// The CPUs that this process was given: its affinity mask, lowered by a container's quota or a Slurm allocation.
unsigned available_cpus();

std::string host_name();

/// The first of these variables that is set and not empty.
std::string environment_variable(std::initializer_list<const char*> names, const std::string& fallback = "");

}  // namespace corpusmill
