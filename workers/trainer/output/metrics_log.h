#pragma once

#include "base/atomic_file.h"
#include "base/json.h"

namespace corpusmill {

/// The lines of a `metrics.jsonl`.
std::vector<Json> parse_metrics(const std::string& text);

/// `metrics.jsonl`, and the same numbers for TensorBoard.
class MetricsLog {
 public:
  /// `is_ours`: if the files exist, an earlier job of the training began them.
  MetricsLog(fs::path lines, fs::path events, bool is_ours)
      : lines_(std::move(lines)), events_(std::move(events)), is_ours_(is_ours) {}

  /// Goes back to an earlier `text()`.
  void rewind(const std::string& text) const;
  void add(const Json& line) const;
  std::string text() const { return read_file(lines_); }
  std::vector<WrittenFile> finish() const;

 private:
  fs::path lines_;
  fs::path events_;
  bool is_ours_;
};

}  // namespace corpusmill
