#include "trainer/output/metrics_log.h"

#include "trainer/output/tensorboard.h"
#include "base/strings.h"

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
  // A running TensorBoard or `tail -f` keeps following a file only if it is not replaced.
  if (read_file_if_exists(lines_) != text) write_file(lines_, text);
  if (read_file_if_exists(events_) != events) write_file(events_, events);
}

void MetricsLog::add(const Json& line) const {
  for (const auto& [path, bytes] : {std::pair(lines_, line.dump() + "\n"), {events_, tensorboard::event(line)}}) {
    File file = File::append(path);
    file.write(bytes);
    file.close();
  }
}

void MetricsLog::record(Worker& worker) const {
  for (const fs::path& path : {lines_, events_}) {
    File::open(path).sync();
    worker.add_output(describe_file(path));
  }
}

}  // namespace corpusmill
