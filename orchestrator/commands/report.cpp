#include "base/atomic_file.h"
#include "base/receipt.h"
#include "commands/verbs.h"
#include "reporting/page.h"

namespace corpusmill {
namespace {

/// A page may lie anywhere, so it carries its own receipt.
constexpr std::string_view kSealStart = "<!-- checksum ";
std::string seal_of(std::string_view page) { return fmt::format("{}{} -->\n", kSealStart, checksum_of(page)); }

bool is_edited(std::string_view page) {
  // The first release's pages have no seal.
  const size_t seal = page.rfind(kSealStart);
  return seal != std::string_view::npos && page.substr(seal) != seal_of(page.substr(0, seal));
}

int report(const Arguments& arguments) {
  const RunFolder top(arguments.folder());
  const fs::path path = fs::absolute(arguments.value("output", top.root() / "report.html"));
  std::string page = report_page(top);
  page += seal_of(page);
  if ((fs::exists(path) && !fs::is_regular_file(path)) ||
      read_file_if_exists(path).value_or(page).find(kPageMark) == std::string::npos) {
    throw Error(Cause::usage, "{} exists, and is not a report. Name another file with --output", path.string());
  }
  if (const auto old = read_file_if_exists(path); old && is_edited(*old)) {
    set_aside_unless_ours(path, {}, fs::path(path).replace_extension(".edited.html"));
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
