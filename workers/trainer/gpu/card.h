#pragma once

#include <c10/core/Device.h>

#include <memory>
#include <string>

namespace corpusmill::gpu {

/// A GPU that this process can see.
///
/// For rehearsals, CORPUSMILL_REHEARSE_GPUS=N has the CPU stand in for N of them: training then takes a GPU's way
/// through the code, with emulated kernels.
class Card {
 public:
  struct Memory {
    size_t free = 0;
    size_t total = 0;
  };

  static size_t count();
  explicit Card(size_t index) : index_(static_cast<int>(index)) {}

  size_t index() const { return static_cast<size_t>(index_); }
  c10::Device device() const;
  /// These two do not open the GPU. `identity` is the same in every process, whatever number each has for it.
  std::string name() const;
  std::string identity() const;

  // These two need a tensor to have been made on it, by this thread. In a rehearsal they know of no memory.
  Memory memory() const;
  /// Holds memory, if there is that much, in such a way that it goes back to the driver and not to PyTorch's cache.
  std::shared_ptr<void> reserve(size_t bytes) const;

 private:
  int index_;
};

}  // namespace corpusmill::gpu
