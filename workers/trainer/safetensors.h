#pragma once

#include "base/atomic_file.h"
#include "trainer/torch.h"

// The safetensors format, for float32 and int64.
namespace corpusmill {

WrittenFile write_safetensors(const fs::path& path, const NamedTensors& tensors);
NamedTensors read_safetensors(const fs::path& path);

}  // namespace corpusmill
