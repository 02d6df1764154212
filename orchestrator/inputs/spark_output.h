#pragma once

#include <set>
#include <vector>

#include "base/error.h"

namespace corpusmill {

/// Notices, while folders are listed, that Spark or Hadoop has not finished writing one.
class SparkOutput {
 public:
  void note_folder(const fs::path& folder, const std::vector<std::string>& names);
  /// Whether `path` is, or is inside, a folder of unfinished work somewhere below `top`.
  bool leaves_out(const fs::path& path, const fs::path& top);

  std::vector<std::string> warnings() const;
  /// Why no file was found, as the end of a message; empty if Spark is not the reason.
  std::string excuse() const;

 private:
  std::set<fs::path> temporaries_;
  /// The folders that jobs wrote to.
  std::set<fs::path> outputs_;
};

}  // namespace corpusmill
