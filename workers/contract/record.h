#pragma once

#include <functional>
#include <map>

#include "contract/task.h"

namespace corpusmill {

/// Named totals, such as "documents_read" or "tokens".
using Counts = std::map<std::string, uint64_t>;

struct RecordedOutput {
  std::string path;  ///< relative to the run folder
  uint64_t size = 0;
  std::string checksum;
  std::string content;  ///< see WrittenFile
  uint64_t documents = 0;
};

/// The proof that a task finished. It is written last.
struct Record {
  Fingerprint fingerprint;
  std::vector<RecordedOutput> outputs;  ///< sorted by path
  Counts counts;
  /// Item i counts the documents of at least 2^(i-1) bytes and under 2^i.
  std::vector<uint64_t> lengths;
  unsigned threads = 1;
  double started = 0;  ///< in seconds since 1970
  double seconds = 0;
  double cpu_seconds = 0;
  uint64_t peak_memory_mb = 0;

  /// Null if the task did not write `path`.
  const RecordedOutput* find(std::string_view path) const;

  /// Empty if the file is absent or damaged.
  static std::optional<Record> read(const fs::path& path);
  void write(const fs::path& path) const;
};

/// Gives the record of a task, or null.
using RecordLookup = std::function<const Record*(const TaskId&)>;

/// The `inputs` part of a fingerprint. Empty if an input has no record.
std::optional<std::string> inputs_digest(const Task& task, const RecordLookup& record_of);

}  // namespace corpusmill
