#pragma once

namespace corpusmill {

/// The CPUs that this process was given: its affinity mask, lowered by a container's quota or a Slurm allocation.
unsigned available_cpus();

}  // namespace corpusmill
