#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/error.h"

struct XXH3_state_s;

namespace corpusmill {

/// A running XXH3 64-bit checksum, shown as the 16 hexadecimal digits that `xxhsum -H3` prints.
class Checksum {
 public:
  Checksum();

  void add(std::string_view bytes);
  /// Adds one item of a list, so that ("ab", "c") and ("a", "bc") differ.
  void add_field(std::string_view bytes);
  std::string hex() const;

 private:
  std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
};

std::string checksum_of(std::string_view bytes);
std::string checksum_of_file(const fs::path& path);

}  // namespace corpusmill
