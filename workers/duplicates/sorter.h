#pragma once

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <deque>
#include <memory>
#include <queue>

#include "duplicates/record_file.h"

namespace corpusmill {

/// Where, and in how much memory, to sort.
struct SortingRoom {
  /// Scratch files are temporaries of this output, so those of a killed task are swept up with its own.
  fs::path output;
  uint64_t bytes = 0;

  SortingRoom share(uint64_t parts) const { return {output, bytes / parts}; }
};

/// Sorts any number of records. Those that do not fit its memory go to disk in sorted runs.
template <typename Record>
class Sorter {
 public:
  explicit Sorter(SortingRoom room) : room_(std::move(room)) {}

  void add(const Record& record) {
    held_.push_back(record);
    is_sorted_ = false;
    if (held_.size() * sizeof(Record) >= room_.bytes) spill();
  }
  /// A part of a file that is sorted already.
  void add_run(fs::path path, uint64_t first = 0, uint64_t end = UINT64_MAX) {
    runs_.push_back({std::move(path), first, end, nullptr});
  }

  /// Visits the records in order, equal ones too. It can be called again.
  void for_each(const auto& visit) {
    if (runs_.empty()) {
      sort_held();
      for (const Record& record : held_) visit(record);
      return;
    }
    spill();
    held_ = {};
    while (runs_.size() > kMostOpenFiles) {
      const size_t count = std::min(kMostOpenFiles, runs_.size() - kMostOpenFiles + 1);
      auto merged = std::make_unique<RecordWriter<Record>>(room_.output);
      merge(count, [&](const Record& record) { merged->add(record); });
      runs_.erase(runs_.begin(), runs_.begin() + static_cast<ptrdiff_t>(count));
      keep(std::move(merged));
    }
    merge(runs_.size(), visit);
  }

 private:
  static constexpr size_t kMostOpenFiles = 64;

  struct Run {
    fs::path path;
    uint64_t first;
    uint64_t end;
    std::unique_ptr<RecordWriter<Record>> scratch;
  };

  void sort_held() {
    if (!std::exchange(is_sorted_, true)) boost::sort::pdqsort_branchless(held_.begin(), held_.end());
  }
  void keep(std::unique_ptr<RecordWriter<Record>> scratch) {
    fs::path path = scratch->close_unnamed();
    runs_.push_back({std::move(path), 0, UINT64_MAX, std::move(scratch)});
  }
  void spill() {
    if (held_.empty()) return;
    sort_held();
    auto scratch = std::make_unique<RecordWriter<Record>>(room_.output);
    for (const Record& record : held_) scratch->add(record);
    held_.clear();
    keep(std::move(scratch));
  }

  /// Of the first `count` runs.
  void merge(size_t count, const auto& visit) const {
    struct Cursor {
      RecordReader<Record> reader;
      uint64_t next;
      uint64_t end;
    };
    std::vector<Cursor> cursors;
    using Head = std::pair<Record, size_t>;
    std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
    for (size_t run = 0; run < count; ++run) {
      Cursor& cursor = cursors.emplace_back(Cursor{RecordReader<Record>(runs_[run].path), runs_[run].first, 0});
      cursor.end = std::min(runs_[run].end, cursor.reader.size());
      if (cursor.next < cursor.end) heads.emplace(cursor.reader[cursor.next], run);
    }
    while (!heads.empty()) {
      auto [record, run] = heads.top();
      heads.pop();
      Cursor& cursor = cursors[run];
      do {
        visit(record);
        if (++cursor.next < cursor.end) record = cursor.reader[cursor.next];
      } while (cursor.next < cursor.end && (heads.empty() || record <= heads.top().first));
      if (cursor.next < cursor.end) heads.emplace(record, run);
    }
  }

  SortingRoom room_;
  Buffer<Record> held_;
  bool is_sorted_ = true;
  std::deque<Run> runs_;
};

}  // namespace corpusmill
