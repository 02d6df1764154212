#pragma once

#include <span>

#include "base/source.h"
#include "contract/documents.h"

namespace corpusmill {

/// What the starts of some input files show.
struct FirstBytes {
  /// Such as `JSON lines, with the text in "body"`, each once.
  std::vector<std::string> formats;
  /// Files that start with nothing but zero bytes, as one does that has its room but not yet its data.
  std::vector<std::string> blank_files;

  /// Has a worker look at the files, and adds what it sees. Throws if it refuses one.
  void look_at(std::span<const Source* const> files, const Reading& reading);
};

/// At most `count` of the files, in their order: the smallest, since a pointer or an error page is small, and an even
/// sample of the rest.
std::vector<const Source*> sample_of(std::vector<const Source*> files, size_t count);

}  // namespace corpusmill
