#pragma once

#include <compare>
#include <cstdint>

// What deduplication sorts. None of these has padding, since they are written as they are.
namespace corpusmill {

/// Names a document, whatever the tasks are. The order of places is that of the input.
struct DocumentPlace {
  DocumentPlace() = default;
  /// `position` is a `Document`'s.
  DocumentPlace(uint32_t own_file, uint64_t position)
      : file(own_file), high(static_cast<uint32_t>(position >> 32)), low(static_cast<uint32_t>(position)) {}

  uint64_t position() const { return uint64_t{high} << 32 | low; }
  auto operator<=>(const DocumentPlace&) const = default;

  uint32_t file = 0;
  uint32_t high = 0;
  uint32_t low = 0;
};

/// Documents with an equal key are duplicates.
struct KeyedDocument {
  uint64_t key_high = 0;
  /// Odd if the key is of the whole text, and not of a bucket.
  uint32_t key_low = 0;
  DocumentPlace document;

  auto operator<=>(const KeyedDocument&) const = default;
};

/// A document, and an earlier one that it duplicates.
struct DuplicateLink {
  DocumentPlace document;
  /// 0 if their texts are equal, so that such a link sorts first.
  uint32_t is_near = 1;
  DocumentPlace original;

  auto operator<=>(const DuplicateLink&) const = default;
};

}  // namespace corpusmill
