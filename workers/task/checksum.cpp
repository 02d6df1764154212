#include "task/checksum.h"

#include <xxhash.h>

#include <new>

#include "task/file.h"

namespace corpusmill {

Checksum::Checksum() : state_(XXH3_createState(), [](XXH3_state_s* state) { XXH3_freeState(state); }) {
  if (!state_) throw std::bad_alloc();
  XXH3_64bits_reset(state_.get());
}

void Checksum::add(std::string_view bytes) { XXH3_64bits_update(state_.get(), bytes.data(), bytes.size()); }

void Checksum::add_field(std::string_view bytes) {
  add(bytes);
  add({"\0", 1});
}

std::string Checksum::hex() const { return fmt::format("{:016x}", XXH3_64bits_digest(state_.get())); }

std::string checksum_of(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

std::string checksum_of_file(const fs::path& path) {
  File file = File::open(path);
  Checksum checksum;
  std::string block(size_t{1} << 20, '\0');
  while (const size_t count = file.read(block.data(), block.size())) checksum.add({block.data(), count});
  return checksum.hex();
}

}  // namespace corpusmill
