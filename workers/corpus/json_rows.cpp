#include "corpus/json_rows.h"

#include "base/json.h"

namespace corpusmill {
namespace {

class MadeLines : public ByteStream {
 public:
  size_t read(char* data, size_t size) final {
    size_t count = 0;
    while (count < size && !has_ended_) {
      if (given_ == line_.size()) {
        line_.clear();
        given_ = 0;
        has_ended_ = !append_record(line_);
        if (!has_ended_) line_.push_back('\n');
      }
      const size_t copied = line_.bytes().copy(data + count, size - count, given_);
      given_ += copied;
      count += copied;
    }
    return count;
  }

 protected:
  /// Returns false, and appends nothing, at the end.
  virtual bool append_record(Buffer<char>& line) = 0;

 private:
  Buffer<char> line_;
  size_t given_ = 0;
  bool has_ended_ = false;
};

/// Walks the values of a list or an object.
struct Items {
  JsonCursor cursor;
  char opening = 0;

  /// Moves to the next value, or returns false.
  bool next() {
    const bool is_first = opening == 0;
    if (is_first) {
      opening = static_cast<char>(cursor.peek());
      cursor.take();
    }
    if (!cursor.has_item(opening, is_first)) return false;
    if (opening == '{') cursor.take_key();
    return true;
  }
};

class ValueLines final : public MadeLines {
 public:
  explicit ValueLines(JsonCursor cursor) : cursor_(std::move(cursor)) {}
  uint64_t disk_position() const override { return cursor_.disk_position(); }

 private:
  bool append_record(Buffer<char>& line) override {
    // Records that were copied out of a list keep their commas, and files that were joined keep their byte order marks.
    while (std::ranges::count(std::array{int{','}, 0xEF, 0xBB, 0xBF}, cursor_.peek()) > 0) cursor_.take();
    if (cursor_.peek() == JsonCursor::kEnd) return false;
    // After a bracket too many, the strings of a record would pass for documents.
    if (cursor_.peek() != '{') cursor_.fail("a record must be an object, as the file's first is");
    cursor_.take_value(&line);
    return true;
  }

  JsonCursor cursor_;
};

class ItemLines final : public MadeLines {
 public:
  ItemLines(JsonCursor cursor, bool ends_file) : items_{std::move(cursor)}, ends_file_(ends_file) {}
  uint64_t disk_position() const override { return items_.cursor.disk_position(); }

 private:
  bool append_record(Buffer<char>& line) override {
    if (items_.next()) {
      items_.cursor.take_value(&line);
      return true;
    }
    if (ends_file_ && items_.cursor.peek() != JsonCursor::kEnd) {
      items_.cursor.fail("more follows the file's one object");
    }
    return false;
  }

  Items items_;
  bool ends_file_;
};

class ColumnLines final : public MadeLines {
 public:
  explicit ColumnLines(std::vector<std::pair<std::string, JsonCursor>> columns) {
    for (auto& [name, cursor] : columns) {
      columns_.emplace_back((columns_.empty() ? "{" : ",") + to_text(name) + ":", Items{std::move(cursor)});
    }
  }
  uint64_t disk_position() const override { return columns_.front().second.cursor.disk_position(); }

 private:
  bool append_record(Buffer<char>& line) override {
    for (auto& [key, items] : columns_) {
      if (!items.next()) {
        if (!line.empty()) items.cursor.fail("its columns changed while they were read");
        return false;
      }
      line.append(key);
      items.cursor.take_value(&line);
    }
    line.push_back('}');
    return true;
  }

  std::vector<std::pair<std::string, Items>> columns_;
};

}  // namespace

std::unique_ptr<PeekableStream> values_as_lines(JsonCursor cursor) {
  return std::make_unique<PeekableStream>(std::make_unique<ValueLines>(std::move(cursor)));
}

std::unique_ptr<PeekableStream> items_as_lines(JsonCursor cursor, bool ends_file) {
  return std::make_unique<PeekableStream>(std::make_unique<ItemLines>(std::move(cursor), ends_file));
}

std::unique_ptr<PeekableStream> columns_as_lines(std::vector<std::pair<std::string, JsonCursor>> columns) {
  return std::make_unique<PeekableStream>(std::make_unique<ColumnLines>(std::move(columns)));
}

}  // namespace corpusmill
