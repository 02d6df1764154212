#include "commands/verbs.h"
#include "reporting/page.h"
#include "base/atomic_file.h"

namespace corpusmill {
namespace {

int report(const Arguments& arguments) {
  const RunFolder top(arguments.folder());
  const fs::path path = fs::absolute(arguments.value("output", top.root() / "report.html"));
  const std::string page = report_page(top);
  if ((fs::exists(path) && !fs::is_regular_file(path)) ||
      read_file_if_exists(path).value_or(page).find(kPageMark) == std::string::npos) {
    throw Error(Cause::usage, "{} exists, and is not a report. Name another file with --output", path.string());
  }
  write_file(path, page);
  fmt::println("{}", path.string());
  return 0;
}

}  // namespace

Verb report_verb() {
  return {"report",
          "DIR",
          "Write one HTML page on a run, finished or not",
          "corpusmill report runs/nn",
          {{"output", "FILE", "Where to write it; DIR/report.html by default"}},
          report};
}

}  // namespace corpusmill
