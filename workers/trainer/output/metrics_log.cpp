#include "trainer/output/metrics_log.h"

#include "base/strings.h"
#include "trainer/output/tensorboard.h"

namespace corpusmill {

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
  // Files that grow have no receipt. Later steps' lines are cut off, and anything else goes by the rule for outputs.
  // Cutting also lets a running TensorBoard or `tail -f` keep following the file.
  const auto go_back = [this](const fs::path& path, const std::string& wanted, bool (*is_ours)(std::string_view)) {
    const auto held = is_ours_ || !wanted.empty() ? read_file_if_exists(path) : std::nullopt;
    if (held && held->starts_with(wanted) && is_ours(std::string_view(*held).substr(wanted.size()))) {
      fs::resize_file(path, wanted.size());
    } else {
      write_file(path, wanted);
    }
  };
  go_back(lines_, text, [](std::string_view rest) {
    // A kill may have cut the last line short, but not its start.
    return std::ranges::all_of(
        split(rest, '\n'), [](const std::string& line) { return line.empty() || line.starts_with(R"({"accuracy":)"); });
  });
  go_back(events_, events, [](std::string_view /*rest*/) { return true; });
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
