#include "corpus/json_array.h"

#include <algorithm>

#include "base/json.h"

namespace corpusmill {
namespace {

class ArrayAsLines final : public ByteStream {
 public:
  ArrayAsLines(std::unique_ptr<ByteStream> array, fs::path path) : array_(std::move(array)), path_(std::move(path)) {}

  size_t read(char* data, size_t size) override {
    const size_t count = array_->read(data, size);
    char* const end = data + count;
    for (char* at = data; at != end; ++at) {
      if (in_string_ && !escaped_) {
        at = std::find_if(at, end - 1, [](char byte) { return byte == '"' || byte == '\\' || byte == '\n'; });
      }
      in_string_ ? inside_string(*at) : outside_string(*at);
    }
    if (count < size && !closed_) {
      throw DamagedFile(path_, fmt::format("the file is cut short: its array ends inside record {}", record_));
    }
    return count;
  }
  uint64_t disk_position() const override { return array_->disk_position(); }

 private:
  void inside_string(char byte) {
    if (byte == '\n') fail("a string holds a raw line end, or is not closed");
    in_string_ = escaped_ || byte != '"';
    escaped_ = !escaped_ && byte == '\\';
  }

  void outside_string(char& byte) {
    if (byte == '\n' || byte == '\r' || byte == '\t' || byte == ' ') {
      byte = ' ';
    } else if (closed_) {
      fail("more follows the end of the array. A file must be one array, or have one object on each line");
    } else if (byte == '"') {
      in_string_ = true;
    } else if (byte == '[' || byte == '{') {
      if (depth_++ == 0) byte = ' ';
      if (depth_ > kDeepestNesting + 1) fail(fmt::format("it is nested over {} deep", kDeepestNesting));
    } else if (byte == ']' || byte == '}') {
      closed_ = --depth_ == 0;
      if (closed_) byte = '\n';
    } else if (byte == ',' && depth_ == 1) {
      byte = '\n';
      ++record_;
    }
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw Error(Cause::bad_input, "{}: record {}: {}. Repair the file", path_.string(), record_, problem);
  }

  std::unique_ptr<ByteStream> array_;
  fs::path path_;
  size_t depth_ = 0;
  uint64_t record_ = 1;
  bool in_string_ = false;
  bool escaped_ = false;
  bool closed_ = false;
};

}  // namespace

std::unique_ptr<PeekableStream> array_as_lines(std::unique_ptr<PeekableStream> array, const fs::path& path) {
  return std::make_unique<PeekableStream>(std::make_unique<ArrayAsLines>(std::move(array), path));
}

}  // namespace corpusmill
