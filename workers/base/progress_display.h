#pragma once

#include <chrono>
#include <string>

namespace corpusmill {

/// One stage's progress on stderr: a bar that redraws itself on a terminal, and a plain line now and then elsewhere.
class ProgressDisplay {
 public:
  explicit ProgressDisplay(std::string stage);

  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  /// An error's message must not start behind the bar.
  ~ProgressDisplay() { clear(); }

  /// Whether `show` would write anything now.
  bool is_due() const;
  void show(double fraction, std::string_view detail);
  /// Replaces the bar with a line that stays.
  void finish(std::string_view outcome) const;
  /// Removes the bar, so that another line can be written.
  void clear() const;

 private:
  using Clock = std::chrono::steady_clock;
  double seconds() const { return std::chrono::duration<double>(Clock::now() - started_).count(); }

  std::string stage_;
  bool terminal_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point shown_ = started_;
};

}  // namespace corpusmill
