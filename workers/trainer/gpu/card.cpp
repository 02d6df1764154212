#include "trainer/gpu/card.h"

#include <dlfcn.h>

#include "base/host.h"
#include "base/strings.h"
#include "trainer/build_info.h"
#include "trainer/torch.h"

namespace corpusmill::gpu {
namespace {

size_t rehearsed_gpus() { return parse_whole(environment_variable({"CORPUSMILL_REHEARSE_GPUS"})).value_or(0); }

/// Calls NVIDIA's driver, or the function of the same form in HIP, and returns whether it succeeded. Finding them by
/// name needs no toolkit when building.
template <typename... Arguments>
bool call_driver(const char* cuda_name, const char* hip_name, Arguments... arguments) {
  static const bool kIsHip = build_info().gpu == "ROCm";
  static void* const kLibrary = kIsHip ? RTLD_DEFAULT : dlopen("libcuda.so.1", RTLD_NOW);
  void* function = dlsym(kLibrary, kIsHip ? hip_name : cuda_name);
  return function != nullptr && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

int handle_of(int index) {
  int handle = 0;
  if (!call_driver("cuDeviceGet", "hipDeviceGet", &handle, index)) {
    throw Error(Cause::error, "the driver of {} does not know its GPU {}", host_name(), index);
  }
  return handle;
}

std::string ask_text(const char* cuda_name, const char* hip_name, int index) {
  std::array<char, 256> text{};
  call_driver(cuda_name, hip_name, text.data(), int{text.size() - 1}, handle_of(index));
  return text.data();
}

}  // namespace

// ROCm builds of LibTorch answer to the name CUDA too.
size_t Card::count() {
  return rehearsed_gpus() > 0 ? rehearsed_gpus() : static_cast<uint8_t>(torch::cuda::device_count());
}

c10::Device Card::device() const {
  return rehearsed_gpus() > 0 ? at::Device(at::kCPU) : at::Device(at::kCUDA, static_cast<c10::DeviceIndex>(index_));
}

std::string Card::name() const {
  return rehearsed_gpus() > 0 ? "an emulated GPU" : ask_text("cuDeviceGetName", "hipDeviceGetName", index_);
}

std::string Card::identity() const {
  if (rehearsed_gpus() > 0) return std::to_string(index_);
  // The parts of a divided card differ only in their UUIDs, and some AMD cards have none.
  std::string identity = ask_text("cuDeviceGetPCIBusId", "hipDeviceGetPCIBusId", index_) + " ";
  std::array<uint8_t, 16> uuid{};
  call_driver("cuDeviceGetUuid_v2", "hipDeviceGetUuid", uuid.data(), handle_of(index_));
  for (const uint8_t byte : uuid) identity += fmt::format("{:02x}", byte);
  return identity;
}

Card::Memory Card::memory() const {
  Memory memory;
  if (device().is_cuda()) call_driver("cuMemGetInfo_v2", "hipMemGetInfo", &memory.free, &memory.total);
  return memory;
}

std::shared_ptr<void> Card::reserve(size_t bytes) const {
  void* address = nullptr;
  if (!device().is_cuda() || !call_driver("cuMemAlloc_v2", "hipMalloc", &address, bytes)) return nullptr;
  return {address, [](void* held) { call_driver("cuMemFree_v2", "hipFree", held); }};
}

}  // namespace corpusmill::gpu
