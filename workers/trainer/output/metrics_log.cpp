#include "trainer/output/metrics_log.h"

#include "base/strings.h"
#include "trainer/output/tensorboard.h"

namespace corpusmill {
namespace {

/// Whether they are as `MetricsLog::add` writes them: numbers only, with a step. A kill may have cut the last one
/// short.
bool are_our_lines(std::string_view text) {
  const std::vector<std::string> lines = split(text, '\n');
  return std::ranges::all_of(lines, [&lines](const std::string& line) {
    const Json values = Json::parse(line, nullptr, /*allow_exceptions=*/false);
    if (&line == &lines.back() && values.is_discarded()) return line.empty() || line.starts_with(R"({"accuracy":)");
    return values.contains("step") && values.contains("gradient_norm") &&
           std::ranges::all_of(values, &Json::is_number) && values.dump() == line;
  });
}

/// A file that grows has no receipt, so what follows `wanted` in it is judged by its form. If that is not ours, the
/// rule for all outputs applies.
void go_back(const fs::path& path, const std::string& wanted, bool (*is_ours)(std::string_view later)) {
  const auto held = read_file_if_exists(path);
  if (held && held->starts_with(wanted) && is_ours(std::string_view(*held).substr(wanted.size()))) {
    // Cutting lets TensorBoard or `tail -f` keep following the file, but would also change a linked backup.
    if (!fs::is_symlink(path) && fs::hard_link_count(path) == 1) return fs::resize_file(path, wanted.size());
    fs::remove(path);
  }
  write_file(path, wanted);
}

}  // namespace

std::vector<Json> parse_metrics(const std::string& text) {
  std::vector<Json> lines;
  for (const std::string& line : split(text, '\n')) {
    if (!line.empty()) lines.push_back(Json::parse(line));
  }
  return lines;
}

void MetricsLog::rewind(const std::string& text) const {
  std::string events = tensorboard::header();
  for (const Json& line : parse_metrics(text)) events += tensorboard::event(line);
  go_back(lines_, text, are_our_lines);
  go_back(events_, events, [](std::string_view /*later*/) { return true; });
}

void MetricsLog::add(const Json& line) const {
  for (const auto& [path, bytes] : {std::pair(lines_, line.dump() + "\n"), {events_, tensorboard::event(line)}}) {
    File file = File::append(path);
    file.write(bytes);
    file.close();
  }
}

std::vector<WrittenFile> MetricsLog::finish() const {
  for (const fs::path& path : {lines_, events_}) File::open(path).sync();
  return {describe_file(lines_), describe_file(events_)};
}

}  // namespace corpusmill
