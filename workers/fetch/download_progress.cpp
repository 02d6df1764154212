#include "fetch/download_progress.h"

#include "base/log.h"

namespace corpusmill {

void DownloadProgress::count(int64_t held, int64_t expected) {
  const std::scoped_lock lock(mutex_);
  if (is_abandoned_) throw Abandoned();
  held_ += held;
  expected_ += expected;
  if (held <= 0) return;
  if (!display_) display_.emplace("download");
  if (!display_->is_due()) return;
  display_->show(expected_ >= held_ ? static_cast<double>(held_) / static_cast<double>(expected_) : 0, text());
}

void DownloadProgress::count_file() {
  const std::scoped_lock lock(mutex_);
  ++whole_files_;
}

void DownloadProgress::say(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  if (display_) display_->clear();
  log("{}", line);
}

void DownloadProgress::wait(const Retries::Wait& wait) {
  say(wait.notice);
  std::unique_lock lock(mutex_);
  if (abandoned_.wait_for(lock, wait.time, [this] { return is_abandoned_; })) throw Abandoned();
}

void DownloadProgress::abandon() {
  const std::scoped_lock lock(mutex_);
  is_abandoned_ = true;
  abandoned_.notify_all();
}

void DownloadProgress::finish() {
  if (display_) display_->finish(text());
}

std::string DownloadProgress::text() const {
  const auto megabytes = [](int64_t bytes) { return static_cast<double>(bytes) / (1 << 20); };
  return fmt::format("{}: {:.1f}{} MiB", files_ == 1 ? only_name_ : fmt::format("{} of {} files", whole_files_, files_),
                     megabytes(held_), expected_ >= held_ ? fmt::format(" of {:.1f}", megabytes(expected_)) : "");
}

}  // namespace corpusmill
