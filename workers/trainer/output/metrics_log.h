#pragma once

#include "runtime/worker.h"

namespace corpusmill {

/// The lines of a `metrics.jsonl`.
std::vector<Json> parse_metrics(const std::string& text);

/// `metrics.jsonl`, and the same numbers for TensorBoard.
class MetricsLog {
 public:
  explicit MetricsLog(const Worker& worker)
      : lines_(worker.outputs("metrics").front()), events_(worker.outputs("events").front()) {}

  /// Goes back to an earlier `text()`.
  void rewind(const std::string& text) const;
  void add(const Json& line) const;
  std::string text() const { return read_file(lines_); }
  void record(Worker& worker) const;

 private:
  fs::path lines_;
  fs::path events_;
};

}  // namespace corpusmill
