#pragma once

#include <c10/core/CPUAllocator.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>

namespace corpusmill::gpu {

/// While it lives, tensors on the CPU expose mistakes. Each starts as NaNs and ends at a page that may not be touched,
/// and one above a size fails as it would on a full GPU.
class StrictMemory : public c10::Allocator {
 public:
  explicit StrictMemory(size_t largest = SIZE_MAX) : largest_(largest) { c10::SetCPUAllocator(this); }
  StrictMemory(const StrictMemory&) = delete;
  StrictMemory& operator=(const StrictMemory&) = delete;
  ~StrictMemory() override { c10::SetCPUAllocator(usual_); }

  c10::DataPtr allocate(size_t bytes) override {
    TORCH_CHECK_WITH(OutOfMemoryError, bytes <= largest_, "out of memory");
    const auto page = static_cast<size_t>(getpagesize());
    const size_t usable = (sizeof(Mapping) + bytes + page - 1) / page * page;
    void* start = mmap(nullptr, usable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    TORCH_CHECK(start != MAP_FAILED, "cannot map ", bytes, " bytes");
    char* end = static_cast<char*>(std::memset(start, 0xFF, usable)) + usable;
    mprotect(end, page, PROT_NONE);
    char* data = end - (bytes + 15) / 16 * 16;
    new (data - sizeof(Mapping)) Mapping{start, usable + page};
    return {data, data, unmap, c10::kCPU};
  }

  c10::DeleterFnPtr raw_deleter() const override { return unmap; }
  void copy_data(void* to, const void* from, size_t bytes) const override { default_copy_data(to, from, bytes); }

 private:
  struct Mapping {
    void* start;
    size_t size;
  };

  static void unmap(void* data) {
    const Mapping& mapping = static_cast<Mapping*>(data)[-1];
    munmap(mapping.start, mapping.size);
  }

  c10::Allocator* usual_ = c10::GetCPUAllocator();
  size_t largest_;
};

}  // namespace corpusmill::gpu
