#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

namespace corpusmill {

/// One thread's hold on a requirement of the `FilterLedger`. It adds only once, so that threads do not contend.
struct MetOnce {
  std::atomic<uint64_t>* requirement = nullptr;

  void meet() {
    if (requirement != nullptr) ++*std::exchange(requirement, nullptr);
  }
};

}  // namespace corpusmill
