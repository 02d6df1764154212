#include "base/checksum.h"

#include <xxhash.h>

#include <new>

#include "base/file.h"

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
  Checksum checksum;
  File::open(path).for_each_block([&checksum](std::string_view block) { checksum.add(block); });
  return checksum.hex();
}

}  // namespace corpusmill
