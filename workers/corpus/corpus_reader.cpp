#include "corpus/corpus_reader.h"

#include <algorithm>

#include "corpus/text_encoding.h"
#include "support/utf8.h"
#include "task/log.h"

namespace corpusmill {
namespace {

constexpr size_t kChunkBytes = size_t{1} << 20;
constexpr uint64_t kLoggedBadRecordsPerFile = 1000;

/// Stray bytes are repaired, but where most non-ASCII lines are invalid, repair would destroy a language's letters.
void refuse_other_encoding(const fs::path& path, std::string_view start) {
  uint64_t lines = 0;
  uint64_t invalid = 0;
  uint64_t valid_non_ascii = 0;
  uint64_t first_invalid = 0;
  size_t invalid_sequences = 0;
  Buffer<char> scratch;
  for (size_t offset = 0; offset < start.size(); ++lines) {
    const std::string_view line = start.substr(offset, start.find('\n', offset) - offset);
    offset += line.size() + 1;
    if (is_valid_utf8(line)) {
      valid_non_ascii += std::ranges::all_of(line, is_ascii) ? 0 : 1;
      continue;
    }
    if (invalid++ == 0) first_invalid = lines + 1;
    scratch.clear();
    invalid_sequences += append_repaired(line, scratch);
  }
  if (invalid_sequences >= 8 && invalid > valid_non_ascii && invalid * 5 >= lines) {
    throw Error(Cause::bad_input,
                "{}:{}: the file is not UTF-8 or UTF-16; it may be Latin-1 or another legacy encoding. "
                "Convert it, as in `iconv -f WINDOWS-1252 -t UTF-8`",
                path.string(), first_invalid);
  }
}

}  // namespace

CorpusReader::CorpusReader(std::vector<fs::path> files, ReadOptions options, Pipeline& pipeline)
    : files_(std::move(files)), options_(std::move(options)), accounting_(pipeline) {
  for (const fs::path& file : files_) disk_size_ += file_status(file).value_or(FileStatus{}).size;
}

bool CorpusReader::next(Batch& batch) {
  {
    const std::scoped_lock lock(cutting_);
    if (file_ == files_.size()) return false;
    try {
      cut_chunk(batch);
    } catch (...) {
      file_ = files_.size();  // No other thread may read on from a broken stream.
      throw;
    }
  }
  parse(batch);
  accounting_.pass(batch.number_, [&] { account(batch); });
  return true;
}

double CorpusReader::progress() const {
  return static_cast<double>(disk_position_) / static_cast<double>(std::max<uint64_t>(disk_size_, 1));
}

void CorpusReader::cut_chunk(Batch& batch) {
  const fs::path& path = files_[file_];
  batch.starts_file_ = !stream_;
  const uint64_t position = stream_ ? stream_->disk_position() : 0;
  if (!stream_) {
    stream_ = open_text(path);
    format_ = &detect_format(path, *stream_);
    if (options_.needs_quality && format_ == &kPlainText) {
      throw Error(Cause::bad_input, "{} is plain text, which has no scores for --sample-power. Set that to 0",
                  path.string());
    }
    file_offset_ = 0;
  }
  Buffer<char>& chunk = batch.chunk_;
  chunk.clear();
  chunk.append(carried_);
  size_t whole = 0;
  for (batch.ends_file_ = false; whole == 0 && !batch.ends_file_;) {
    if (chunk.size() > options_.max_document_bytes) {
      throw Error(Cause::bad_input, "{}: the document at byte {} is over {} MB. {}, or raise input.max_document_mb",
                  path.string(), file_offset_, options_.max_document_bytes >> 20, format_->oversize_remedy);
    }
    // Doubling keeps the search for a long record's end linear.
    const size_t wanted = std::min(std::max(kChunkBytes, chunk.size()), options_.max_document_bytes + 1 - chunk.size());
    const size_t count = stream_->read(chunk.spare(wanted), wanted);
    chunk.resize(chunk.size() + count);
    batch.ends_file_ = count < wanted;
    whole = batch.ends_file_ ? chunk.size() : format_->whole_records(chunk.bytes(), options_);
  }
  carried_.clear();
  carried_.append(chunk.bytes().substr(whole));
  chunk.resize(whole);
  file_offset_ += whole;
  disk_position_ += stream_->disk_position() - position;

  batch.number_ = batches_++;
  batch.file_ = file_;
  batch.format_ = format_;
  if (batch.ends_file_) {
    stream_.reset();
    ++file_;
  }
}

void CorpusReader::parse(Batch& batch) const {
  batch.parsed_ = {};
  if (!is_valid_utf8(batch.chunk_.bytes())) {
    if (batch.starts_file_) refuse_other_encoding(files_[batch.file_], batch.chunk_.bytes());
    Buffer<char> repaired;
    batch.parsed_.replaced_characters = append_repaired(batch.chunk_.bytes(), repaired);
    batch.chunk_.swap(repaired);
  }
  std::unique_ptr<Parser>& parser = batch.parsers_[batch.format_];
  if (!parser) parser = batch.format_->make_parser(options_);
  parser->parse(batch.chunk_, batch.parsed_);
}

void CorpusReader::account(const Batch& batch) {
  const ParsedChunk& parsed = batch.parsed_;
  if (batch.starts_file_) tally_ = {};
  for (const BadRecord& bad : parsed.bad_records) {
    if (++tally_.bad_records > kLoggedBadRecordsPerFile) continue;
    const std::string message =
        fmt::format("{}:{}: {}", files_[batch.file_].string(), tally_.lines + bad.line + 1, bad.problem);
    log("bad record: {}{}", message,
        tally_.bad_records == kLoggedBadRecordsPerFile ? " (further ones are only counted)" : "");
    if (tally_.first_problem.empty()) tally_.first_problem = message;
  }
  const uint64_t records = parsed.documents.size() + parsed.bad_records.size();
  tally_.lines += parsed.lines;
  tally_.records += records;
  totals_.records += records;
  totals_.bad_records += parsed.bad_records.size();
  totals_.replaced_characters += parsed.replaced_characters;
  judge_file(batch);
}

void CorpusReader::judge_file(const Batch& batch) const {
  // A wrong --text-field should not take a whole file to show.
  constexpr uint64_t kHopeless = 100'000;
  const uint64_t bad = tally_.bad_records;
  const bool all_bad = bad > 0 && bad == tally_.records;
  if (all_bad && (batch.ends_file_ || (bad >= kHopeless && options_.max_bad_share < 1))) {
    throw Error(Cause::bad_input, "{}. Not one of the file's {}{} records can be read", tally_.first_problem,
                batch.ends_file_ ? "" : "first ", bad);
  }
  if (!batch.ends_file_) return;
  if (batch.parsed_.ends_mid_record) {
    throw DamagedFile(files_[batch.file_],
                      fmt::format("the file is cut short: it ends inside the record on line {}", tally_.lines));
  }
  if (bad > options_.tolerated_bad_records &&
      static_cast<double>(bad) > options_.max_bad_share * static_cast<double>(tally_.records)) {
    throw Error(
        Cause::bad_input,
        "{}. {} of the file's {} records are bad, which is over {:g}%. Repair it, or raise input.max_bad_percent",
        tally_.first_problem, bad, tally_.records, options_.max_bad_share * 100);
  }
}

}  // namespace corpusmill
