#pragma once

#include <functional>
#include <memory>

#include "base/error.h"

namespace MeCab {
class Lattice;
class Model;
class Tagger;
}  // namespace MeCab

namespace corpusmill {

/// MeCab's analysis of words. One per thread.
class Morphemes {
 public:
  explicit Morphemes(const fs::path& dictionary);

  /// Calls `visit` with the offset at which each of the word's morphemes ends.
  void for_each_end(std::string_view word, const std::function<void(size_t)>& visit);

 private:
  std::shared_ptr<MeCab::Model> model_;
  std::shared_ptr<MeCab::Tagger> tagger_;
  std::shared_ptr<MeCab::Lattice> lattice_;
};

}  // namespace corpusmill
