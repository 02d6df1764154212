#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "corpus/format.h"
#include "task/pipeline.h"

namespace corpusmill {

struct ReadTotals {
  uint64_t records = 0;  ///< bad ones included
  uint64_t bad_records = 0;
  uint64_t replaced_characters = 0;
};

/// One thread's current batch of documents, and the memory behind it.
class Batch {
 public:
  /// Counts from 0 in input order; pass it to a Pipeline::Gate.
  uint64_t number() const { return number_; }
  const std::vector<Document>& documents() const { return parsed_.documents; }

 private:
  friend class CorpusReader;

  uint64_t number_ = 0;
  size_t file_ = 0;
  bool starts_file_ = false;
  bool ends_file_ = false;
  const Format* format_ = nullptr;
  Buffer<char> chunk_;
  ParsedChunk parsed_;
  std::map<const Format*, std::unique_ptr<Parser>> parsers_;
};

/// Reads files in order, as batches of about a megabyte whose bounds do not depend on the number of threads.
/// Bad records are skipped, counted and logged; too many of them, or a damaged file, throw.
class CorpusReader {
 public:
  CorpusReader(std::vector<fs::path> files, ReadOptions options, Pipeline& pipeline);

  /// Fills `batch`, or returns false at the end. All of the pipeline's threads call it.
  bool next(Batch& batch);

  /// The share of the bytes on disk that has been read.
  double progress() const;
  /// Complete once `next` has returned false on every thread.
  const ReadTotals& totals() const { return totals_; }

 private:
  /// How the current file has fared so far.
  struct FileTally {
    uint64_t lines = 0;
    uint64_t records = 0;
    uint64_t bad_records = 0;
    std::string first_problem;
  };

  void cut_chunk(Batch& batch);
  void parse(Batch& batch) const;
  void account(const Batch& batch);
  void judge_file(const Batch& batch) const;

  std::vector<fs::path> files_;
  ReadOptions options_;
  uint64_t disk_size_ = 0;
  std::atomic<uint64_t> disk_position_ = 0;

  std::mutex cutting_;
  size_t file_ = 0;
  std::unique_ptr<PeekableStream> stream_;
  const Format* format_ = nullptr;
  Buffer<char> carried_;
  uint64_t file_offset_ = 0;
  uint64_t batches_ = 0;

  Pipeline::Gate accounting_;
  FileTally tally_;
  ReadTotals totals_;
};

}  // namespace corpusmill
