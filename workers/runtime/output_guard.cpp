#include "runtime/output_guard.h"

#include "contract/record.h"

namespace corpusmill {

std::string OutputGuard::output_at(const fs::path& path) const {
  std::string output = path.lexically_relative(folder_.root());
  return RunFolder::is_private(output) ? "" : output;
}

void OutputGuard::look_again() {
  known_ = Claims::read(folder_, task_);
  for (const RecordedOutput& output : Record::read(folder_.record(task_)).value_or(Record{}).outputs) {
    known_.receipts[output.path].push_back(output.receipt());
  }
}

void OutputGuard::note(const WrittenFile& file) {
  const std::string output = output_at(file.path);
  if (output.empty()) return;
  const Claims news{.names = {}, .receipts = {{output, {{file.size, file.modified_ns, file.checksum}}}}};
  // A sync for each file would slow small tasks down. If a crash loses this, the file is set aside and written again.
  news.append(folder_, task_, /*durable=*/false);
}

void OutputGuard::make_way(const fs::path& path) {
  const std::string output = output_at(path);
  if (output.empty() || !fs::exists(fs::symlink_status(path))) return;
  const auto receipts = [&](bool afresh) {
    const std::scoped_lock lock(mutex_);
    if (afresh) look_again();
    return known_.receipts[output];
  };
  if (!is_as_written(path, receipts(false))) set_aside_unless_ours(path, receipts(true), folder_.set_aside() / output);
}

void OutputGuard::claim(const std::string& output) {
  const std::scoped_lock lock(mutex_);
  const fs::path path = folder_.root() / output;
  if (known_.names.contains(output)) return;
  if (file_status(path)) {
    look_again();
    if (!known_.names.contains(output) && known_.receipts[output].empty()) {
      throw Error(Cause::usage, "{} exists, and corpusmill did not write it. Move it away, and resubmit",
                  path.string());
    }
  }
  Claims{.names = {output}, .receipts = {}}.append(folder_, task_, /*durable=*/true);
  known_.names.insert(output);
}

}  // namespace corpusmill
