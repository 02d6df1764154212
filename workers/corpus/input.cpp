#include "corpus/input.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "corpus/decompress.h"
#include "corpus/text_encoding.h"

namespace corpusmill {

void Input::keep_on_disk() {
  if (file) return;
  std::string name = fs::temp_directory_path() / "corpusmill-XXXXXX";
  const int descriptor = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor < 0) throw_errno("create", name);
  file.reset(new fs::path(fmt::format("/proc/self/fd/{}", descriptor)), [descriptor](const fs::path* link) {
    close(descriptor);
    delete link;
  });
  File copy = File::append(name);
  fs::remove(name);
  for (std::string_view block; !(block = stream->view()).empty(); stream->skip(block.size())) copy.write(block);
  copy.close();
  stream = open_bytes(*file);
  encoding.clear();
}

std::unique_ptr<PeekableStream> Input::text_again() const {
  return as_utf8(decompressed(open_bytes(*file), path), path, encoding);
}

void* load_module_entry(const fs::path& module, const char* entry) {
  void* const library = dlopen(module.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* const address = library != nullptr ? dlsym(library, entry) : nullptr;
  if (address == nullptr) throw Error(Cause::error, "cannot load a reader: {}", dlerror());
  return address;
}

}  // namespace corpusmill
