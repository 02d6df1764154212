#include "base/host.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <thread>

namespace corpusmill {

unsigned available_cpus() {
  cpu_set_t mask;
  long cpus = sched_getaffinity(0, sizeof mask, &mask) == 0 ? CPU_COUNT(&mask) : std::thread::hardware_concurrency();
  long quota = 0;
  long period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && quota > 0 && period > 0) {
    cpus = std::min(cpus, (quota + period - 1) / period);
  }
  if (const char* allocated = std::getenv("SLURM_CPUS_PER_TASK")) {
    if (const long count = std::strtol(allocated, nullptr, 10); count > 0) cpus = std::min(cpus, count);
  }
  return static_cast<unsigned>(std::max(cpus, 1L));
}

std::string host_name() {
  std::array<char, 256> name{};
  ::gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::string environment_variable(std::initializer_list<const char*> names, const std::string& fallback) {
  for (const char* name : names) {
    if (const char* value = std::getenv(name); value != nullptr && *value != '\0') return value;
  }
  return fallback;
}

}  // namespace corpusmill
