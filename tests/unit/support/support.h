#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "base/atomic_file.h"
#include "base/buffer.h"
#include "base/random.h"

namespace corpusmill {

using Catch::Matchers::ContainsSubstring;

/// A folder that is deleted at the end of the test.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const fs::path& path() const { return path_; }
  fs::path write(const std::string& name, std::string_view bytes) const;

 private:
  fs::path path_;
};

/// How often a seeded test repeats: `usual`, times $CORPUSMILL_FUZZ if that is set.
int rounds(int usual);

/// A copy that hostile bytes follow, to show that nothing past the end of a text matters.
Buffer<char> padded(std::string_view text);

/// Up to `pieces` fragments that are hard for a tokenizer: marks, odd spaces, runs, long words, any code point.
std::string awkward_text(Random& random, size_t pieces);

/// With one byte replaced.
std::string damaged(std::string bytes, Random& random);

std::string gzipped(std::string_view data);
std::string zstd_compressed(std::string_view data);

}  // namespace corpusmill
