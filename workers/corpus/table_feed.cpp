#include "corpus/table_feed.h"

#include <dlfcn.h>
#include <fmt/ranges.h>

#include <charconv>
#include <cmath>

#include "base/installation_prefix.h"
#include "base/unicode/utf8.h"
#include "corpus/decompress.h"
#include "corpus/fields.h"
#include "corpus/text_encoding.h"

namespace corpusmill {
namespace {

/// Gives the module's errors the name of the file.
template <typename Call>
auto reading(const fs::path& path, const Call& call) {
  try {
    return call();
  } catch (const Error&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw DamagedFile(path, fmt::format("it cannot be read: {:.300}", error.what()));
  }
}

std::unique_ptr<Table> open_table(TableKind kind, const fs::path& path, const ReadBytes& read) {
  void* const module = dlopen(table_reader_for(path).c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* const entry = module != nullptr ? dlsym(module, "corpusmill_open_table") : nullptr;
  if (entry == nullptr) throw Error(Cause::error, "cannot load Apache Arrow: {}", dlerror());
  return reading(path, [&] {
    return std::unique_ptr<Table>(reinterpret_cast<decltype(&corpusmill_open_table)>(entry)(kind, path, read));
  });
}

class TableFeed final : public Feed {
 public:
  TableFeed(const Source& source, TableKind kind, std::unique_ptr<ByteStream> stream, ReadOptions options)
      : Feed(source.path),
        kind_(kind),
        bytes_(source.bytes()),
        stream_(std::move(stream)),
        options_(std::move(options)),
        table_(open_table(kind, path(), [this](char* data, size_t size) { return stream_->read(data, size); })) {
    choose_columns();
    std::vector<int> groups;
    int number = 0;
    for (const Table::RowGroup& group : table_->row_groups()) {
      if (group.offset < source.begin) {
        first_row_ += group.rows;
      } else if (source.end == 0 || group.offset < source.end) {
        groups.push_back(number);
      }
      ++number;
    }
    next_row_ = first_row_;
    reading(path(), [&] { table_->select(selected_, groups, options_.rows_per_batch); });
  }

  void cut(Chunk& chunk) override {
    chunk.rows = reading(path(), [this] { return table_->next(); });
    chunk.offset = next_row_;
    chunk.is_last = !chunk.rows;
    if (chunk.rows) next_row_ += chunk.rows->size();
  }

  void parse(Chunk& chunk, ParsedChunk& parsed) const override {
    if (!chunk.rows) return;
    chunk.texts.clear();
    std::vector<std::pair<size_t, size_t>> sizes;
    for (; parsed.lines < chunk.rows->size(); ++parsed.lines) {
      const size_t start = chunk.texts.size();
      if (!reading(path(), [&] { return add_row(chunk, parsed); })) {
        chunk.texts.resize(start);
        continue;
      }
      const size_t text_size = chunk.texts.size() - start;
      if (id_) chunk.texts.append(reading(path(), [&] { return id_of(*chunk.rows, parsed.lines); }));
      sizes.emplace_back(text_size, chunk.texts.size() - start - text_size);
    }
    if (chunk.is_first && parsed.replaced_characters > 0) refuse_binary(*chunk.rows);
    // Only now has the buffer stopped moving.
    const char* at = chunk.texts.data();
    for (size_t i = 0; i < sizes.size(); ++i) {
      parsed.documents[i].text = {std::exchange(at, at + sizes[i].first), sizes[i].first};
      parsed.documents[i].id = {std::exchange(at, at + sizes[i].second), sizes[i].second};
    }
  }

  uint64_t disk_position() const override {
    return kind_ == TableKind::arrow_stream ? stream_->disk_position()
                                            : static_cast<uint64_t>(table_->progress() * static_cast<double>(bytes_));
  }
  std::string place(uint64_t line) const override {
    return fmt::format("{}: row {}", path().string(), first_row_ + line + 1);
  }

  Json describe() const override {
    Json description = {{"format", kind_ == TableKind::parquet ? "Parquet" : "Arrow"},
                        {"text_field", options_.text_field}};
    for (const Column& column : table_->columns()) description["columns"].push_back(column.name + ": " + column.type);
    if (kind_ == TableKind::parquet) description["row_groups"] = table_->row_groups().size();
    return description;
  }

 private:
  using Values = std::vector<Value>;

  /// Returns its number among the selected columns.
  std::optional<size_t> select(const std::string& name) {
    const auto found = std::ranges::find(table_->columns(), name, &Column::name);
    if (found == table_->columns().end()) return std::nullopt;
    selected_.push_back(static_cast<size_t>(found - table_->columns().begin()));
    return selected_.size() - 1;
  }

  void choose_columns() {
    std::vector<std::string> strings;
    for (const Column& column : table_->columns()) {
      if (column.holds_text) strings.push_back(column.name);
    }
    if (options_.text_field.empty()) options_.text_field = infer_text_field(strings, path());
    if (!select(options_.text_field) || !table_->columns()[selected_.front()].holds_text) {
      throw Error(Cause::bad_input, R"({} has no text column "{}"; it has "{}". Name the right one with --text-field)",
                  path().string(), options_.text_field, fmt::join(strings, "\", \""));
    }
    is_list_ = table_->columns()[selected_.front()].is_list;
    if (options_.needs_ids) id_ = select("id");
    if (options_.needs_quality) {
      scores_ = select("scores");
      doc_scores_ = select("doc_scores");
      if (!scores_ && !doc_scores_) throw Error(Cause::bad_input, "{} has {}", path().string(), kNoQuality);
    }
    if (options_.github_field.empty()) return;
    set_name_ = select(fmt::format("{}.{}", options_.github_field, kSetNameField));
    if (!set_name_) meta_ = select(options_.github_field);
    if (!set_name_ && !meta_) throw Error(Cause::bad_input, "{} has {}", path().string(), no_set_name(options_));
  }

  /// Valid until the thread's next call.
  static const Values& cell(const Rows& rows, std::optional<size_t> column, size_t row) {
    thread_local Values values;
    values.clear();
    if (column) rows.get(*column, row, values);
    return values;
  }

  static std::optional<std::string_view> string_in(const Values& values) {
    const auto* text = values.empty() ? nullptr : std::get_if<std::string_view>(values.data());
    return text != nullptr ? std::optional(*text) : std::nullopt;
  }

  static std::vector<double> numbers_in(const Values& values) {
    std::vector<double> numbers;
    for (const Value& value : values) {
      numbers.push_back(std::visit(
          []<typename T>(T item) {
            if constexpr (std::is_arithmetic_v<T>) {
              return static_cast<double>(item);
            } else {
              double number = NAN;
              return std::from_chars(item.begin(), item.end(), number).ptr == item.end() ? number : NAN;
            }
          },
          value));
    }
    return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }) ? numbers
                                                                                             : std::vector<double>();
  }

  std::string id_of(const Rows& rows, size_t row) const {
    const Values& values = cell(rows, id_, row);
    return values.size() != 1 ? "" : to_text(std::visit([](auto item) { return Json(item); }, values.front()));
  }

  /// Returns true if the row became a document, whose text is then at the end of the chunk's.
  bool add_row(Chunk& chunk, ParsedChunk& parsed) const {
    const Rows& rows = *chunk.rows;
    const size_t row = parsed.lines;
    const auto bad = [&](std::string_view problem) {
      parsed.bad_records.push_back({row, std::string(problem)});
      return false;
    };
    Document document{.text = {}, .line = row, .position = chunk.offset + row};
    if (meta_) {
      const auto meta = string_in(cell(rows, meta_, row));
      const auto name = meta ? set_name_in(*meta) : "";
      if (!name) return bad(no_set_name(options_));
      document.is_from_github = name == kGithubSetName;
    }
    if (document.is_from_github || string_in(cell(rows, set_name_, row)) == kGithubSetName) {
      // Its metadata is read only so that it can be dropped, so its text need not be copied.
      parsed.documents.emplace_back(std::move(document)).is_from_github = true;
      return true;
    }

    const size_t start = chunk.texts.size();
    const Values& strings = cell(rows, 0, row);
    if (strings.empty()) {
      ++parsed.null_texts;
      return false;
    }
    for (const Value& value : strings) {
      const auto text = std::get<std::string_view>(value);
      if (chunk.texts.size() - start + text.size() > options_.max_document_bytes) {
        throw Error(Cause::bad_input, "{}: row {} is over {} MB. Leave it out, or raise input.max_document_mb",
                    path().string(), document.position + 1, options_.max_document_bytes >> 20);
      }
      if (&value != strings.data()) chunk.texts.push_back('\n');
      const size_t before = chunk.texts.size();
      if (is_valid_utf8(text)) {
        chunk.texts.append(text);
      } else {
        parsed.replaced_characters += append_repaired(text, chunk.texts);
      }
      if (is_list_) document.sentences.push_back(static_cast<uint32_t>(chunk.texts.size() - before));
    }
    if (options_.needs_quality) {
      const std::vector<double> scores = numbers_in(cell(rows, scores_, row));
      const auto quality = quality_from(scores, numbers_in(cell(rows, doc_scores_, row)));
      if (!quality && chunk.texts.size() > start) return bad(kNoQuality);
      document.quality = quality.value_or(0);
    }
    parsed.documents.push_back(std::move(document));
    return true;
  }

  /// Judges the rows as the lines of a text file are judged.
  void refuse_binary(const Rows& rows) const {
    std::string lines;
    for (size_t row = 0; row < rows.size(); ++row) {
      std::string line(string_in(cell(rows, 0, row)).value_or(""));
      std::erase(line, '\n');
      lines += line + "\n";
    }
    refuse_other_encoding(path(), lines);
  }

  TableKind kind_;
  uint64_t bytes_;
  std::unique_ptr<ByteStream> stream_;
  ReadOptions options_;
  std::unique_ptr<Table> table_;
  /// The text comes first.
  std::vector<size_t> selected_;
  bool is_list_ = false;
  std::optional<size_t> id_;
  std::optional<size_t> scores_;
  std::optional<size_t> doc_scores_;
  std::optional<size_t> set_name_;
  std::optional<size_t> meta_;
  uint64_t first_row_ = 0;
  uint64_t next_row_ = 0;
};

}  // namespace

std::unique_ptr<Feed> open_table_feed(const Source& source, TableKind kind, std::unique_ptr<ByteStream> stream,
                                      const ReadOptions& options) {
  if (codec_of(open_bytes(source.path)->peek(kMagicBytes)) != Codec::none && kind != TableKind::arrow_stream) {
    if (kind == TableKind::parquet) {
      throw Error(Cause::bad_input,
                  "{} is Parquet inside a compressed file, where its index cannot be reached. Unpack it", source.path);
    }
    // After its mark, an Arrow file is a stream.
    std::array<char, 8> mark{};
    stream->read(mark.data(), mark.size());
    kind = TableKind::arrow_stream;
  }
  return std::make_unique<TableFeed>(source, kind, std::move(stream), options);
}

std::vector<uint64_t> cuts_in_parquet(const fs::path& path, uint64_t piece_bytes) {
  const std::vector<Table::RowGroup> groups = open_table(TableKind::parquet, path, {})->row_groups();
  if (!std::ranges::is_sorted(groups, {}, &Table::RowGroup::offset)) return {};
  const uint64_t size = fs::file_size(path);
  std::vector<uint64_t> cuts;
  for (const Table::RowGroup& group : groups) {
    const uint64_t last = cuts.empty() ? 0 : cuts.back();
    if (group.offset >= last + piece_bytes && group.offset + piece_bytes / 2 < size) cuts.push_back(group.offset);
  }
  return cuts;
}

}  // namespace corpusmill
