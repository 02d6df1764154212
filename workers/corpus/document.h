#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/buffer.h"

namespace corpusmill {

struct Document {
  /// Valid UTF-8, followed by kPadding readable bytes.
  std::string_view text;
  /// From 0 to 1; read only if ReadOptions asks for it.
  double quality = 0;
};

/// What makes a document in a plain text file.
enum class TextUnit : uint8_t { file, line, block };

struct ReadOptions {
  std::string text_field = "text";
  TextUnit text_unit = TextUnit::file;
  bool needs_quality = false;
  size_t max_document_bytes = size_t{256} << 20;
  /// A file fails if more than this share, and more than `tolerated_bad_records`, of its records are bad.
  double max_bad_share = 0;
  uint64_t tolerated_bad_records = 0;
};

/// For the text shards that we wrote: the shard stage has applied the limits, and any bad record is damage.
inline const ReadOptions kTextShardOptions = {.max_document_bytes = size_t{3} << 30};

struct BadRecord {
  uint64_t line = 0;  ///< from 0, within the batch
  std::string problem;
};

/// The documents of one chunk of one file.
struct ParsedChunk {
  std::vector<Document> documents;
  std::vector<BadRecord> bad_records;
  uint64_t lines = 0;
  /// Invalid bytes and lone surrogates that became U+FFFD.
  uint64_t replaced_characters = 0;
  /// Set if the chunk ends in a record that was cut off.
  bool ends_mid_record = false;
};

}  // namespace corpusmill
