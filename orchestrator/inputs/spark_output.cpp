#include "inputs/spark_output.h"

#include <fnmatch.h>

#include <algorithm>

#include "base/corpus_names.h"

namespace corpusmill {
namespace {

/// Spark puts its job's UUID into each name, as in part-00000-1b0e...-c000.snappy.parquet.
bool is_spark_part(const std::string& name) {
  return name.starts_with("part-") && fnmatch("part-*-*-*-*-*-*[-.]c[0-9][0-9][0-9]*", name.c_str(), 0) == 0;
}

/// The folder above partitions such as year=2023.
fs::path job_folder(fs::path folder) {
  folder = folder.lexically_normal();
  if (!folder.has_filename()) folder = folder.parent_path();
  while (folder.filename().native().find('=') != std::string::npos && !fs::exists(folder / "_SUCCESS")) {
    folder = folder.parent_path();
  }
  return folder;
}

std::string with_others(const std::vector<fs::path>& paths) {
  return paths.front().string() + (paths.size() > 1 ? fmt::format(" (and {} more like it)", paths.size() - 1) : "");
}

}  // namespace

void SparkOutput::note_folder(const fs::path& folder, const std::vector<std::string>& names) {
  if (std::ranges::any_of(names, is_spark_part)) outputs_.insert(job_folder(folder));
}

bool SparkOutput::leaves_out(const fs::path& path, const fs::path& top) {
  fs::path above = top;
  for (const fs::path& part : path.lexically_relative(top)) {
    if (is_unfinished_work(part)) {
      temporaries_.insert(above / part);
      outputs_.insert(job_folder(above));
      return true;
    }
    above /= part;
  }
  return false;
}

std::vector<std::string> SparkOutput::warnings() const {
  std::vector<std::string> warnings;
  if (!temporaries_.empty()) {
    warnings.push_back(fmt::format("{} is unfinished Spark or Hadoop work, and is not read",
                                   with_others({temporaries_.begin(), temporaries_.end()})));
  }
  std::vector<fs::path> unfinished;
  std::ranges::copy_if(outputs_, std::back_inserter(unfinished),
                       [](const fs::path& folder) { return !fs::exists(folder / "_SUCCESS"); });
  if (!unfinished.empty()) {
    warnings.push_back(fmt::format(
        "{} looks like the output of an unfinished Spark job, since it has no _SUCCESS. It may lack documents",
        with_others(unfinished)));
  }
  return warnings;
}

std::string SparkOutput::excuse() const {
  if (temporaries_.empty()) return "";
  return fmt::format(": it has only {}, which is unfinished Spark or Hadoop work. Let that job finish, or run it again",
                     temporaries_.begin()->string());
}

}  // namespace corpusmill
