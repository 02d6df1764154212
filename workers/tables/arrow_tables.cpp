#include <arrow/array.h>
#include <arrow/buffer.h>
#include <arrow/io/file.h>
#include <arrow/ipc/reader.h>
#include <arrow/record_batch.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/file_reader.h>

#include <algorithm>

#include "corpus/table.h"

namespace corpusmill {
namespace {

using arrow::Type;
using Names = std::vector<std::string>;

void check(const arrow::Status& status) {
  if (status.IsOutOfMemory()) throw std::bad_alloc();
  if (!status.ok()) throw std::runtime_error(status.message());
}

template <typename T>
T take(arrow::Result<T> result) {
  check(result.status());
  return std::move(result).ValueUnsafe();
}

bool is_list(const arrow::DataType& type) {
  return type.id() == Type::LIST || type.id() == Type::LARGE_LIST || type.id() == Type::FIXED_SIZE_LIST;
}

bool holds_text(const arrow::DataType& type) {
  if (type.id() == Type::DICTIONARY) return holds_text(*static_cast<const arrow::DictionaryType&>(type).value_type());
  return arrow::is_base_binary_like(type.id()) || arrow::is_binary_view_like(type.id());
}

/// Strings as bytes, so that checking a batch does not refuse the invalid UTF-8 that we repair.
std::shared_ptr<arrow::ArrayData> as_bytes(const arrow::ArrayData& data) {
  auto copy = data.Copy();
  if (copy->dictionary) {
    copy->dictionary = as_bytes(*copy->dictionary);
    copy->type =
        arrow::dictionary(static_cast<const arrow::DictionaryType&>(*data.type).index_type(), copy->dictionary->type);
  } else if (is_list(*data.type)) {
    const auto& items = copy->child_data.at(0) = as_bytes(*data.child_data.at(0));
    copy->type =
        data.type->id() == Type::LIST ? arrow::list(items->type)
        : data.type->id() == Type::LARGE_LIST
            ? arrow::large_list(items->type)
            : arrow::fixed_size_list(items->type, static_cast<const arrow::FixedSizeListType&>(*data.type).list_size());
  } else if (holds_text(*data.type)) {
    copy->type = arrow::is_binary_view_like(data.type->id())    ? arrow::binary_view()
                 : arrow::is_large_binary_like(data.type->id()) ? arrow::large_binary()
                                                                : arrow::binary();
  }
  return copy;
}

void append(const arrow::Array& array, int64_t row, std::vector<Value>& values);

template <typename List>
void append_items(const arrow::Array& array, int64_t row, std::vector<Value>& values) {
  const auto& list = static_cast<const List&>(array);
  for (int64_t item = 0; item < list.value_length(row); ++item)
    append(*list.values(), list.value_offset(row) + item, values);
}

void append(const arrow::Array& array, int64_t row, std::vector<Value>& values) {
  if (array.IsNull(row)) return;
  const auto add = [&]<typename Array, typename As = std::string_view>() {
    values.emplace_back(std::in_place_type<As>, static_cast<const Array&>(array).GetView(row));
  };
  switch (array.type_id()) {
    case Type::BINARY:
      add.operator()<arrow::BinaryArray>();
      break;
    case Type::LARGE_BINARY:
      add.operator()<arrow::LargeBinaryArray>();
      break;
    case Type::BINARY_VIEW:
      add.operator()<arrow::BinaryViewArray>();
      break;
    case Type::INT8:
      add.operator()<arrow::Int8Array, int64_t>();
      break;
    case Type::INT16:
      add.operator()<arrow::Int16Array, int64_t>();
      break;
    case Type::INT32:
      add.operator()<arrow::Int32Array, int64_t>();
      break;
    case Type::INT64:
      add.operator()<arrow::Int64Array, int64_t>();
      break;
    case Type::UINT8:
      add.operator()<arrow::UInt8Array, uint64_t>();
      break;
    case Type::UINT16:
      add.operator()<arrow::UInt16Array, uint64_t>();
      break;
    case Type::UINT32:
      add.operator()<arrow::UInt32Array, uint64_t>();
      break;
    case Type::UINT64:
      add.operator()<arrow::UInt64Array, uint64_t>();
      break;
    case Type::FLOAT:
      add.operator()<arrow::FloatArray, double>();
      break;
    case Type::DOUBLE:
      add.operator()<arrow::DoubleArray, double>();
      break;
    case Type::LIST:
      append_items<arrow::ListArray>(array, row, values);
      break;
    case Type::LARGE_LIST:
      append_items<arrow::LargeListArray>(array, row, values);
      break;
    case Type::FIXED_SIZE_LIST:
      append_items<arrow::FixedSizeListArray>(array, row, values);
      break;
    case Type::DICTIONARY: {
      const auto& coded = static_cast<const arrow::DictionaryArray&>(array);
      append(*coded.dictionary(), coded.GetValueIndex(row), values);
      break;
    }
    default:
      break;
  }
}

class ArrowRows final : public Rows {
 public:
  ArrowRows(const arrow::RecordBatch& batch, const std::vector<Names>& paths)
      : size_(static_cast<size_t>(batch.num_rows())) {
    check(batch.Validate());
    for (const Names& path : paths) {
      std::shared_ptr<arrow::Array> array = batch.GetColumnByName(path.front());
      for (size_t depth = 1; array && depth < path.size(); ++depth) {
        const auto& parent = static_cast<const arrow::StructArray&>(*array);
        const int field = parent.struct_type()->GetFieldIndex(path[depth]);
        array = field < 0 ? nullptr : take(parent.GetFlattenedField(field));
      }
      if (!array) throw std::runtime_error("it has several columns named " + path.back());
      check(columns_.emplace_back(arrow::MakeArray(as_bytes(*array->data())))->ValidateFull());
    }
  }

  size_t size() const override { return size_; }
  void get(size_t column, size_t row, std::vector<Value>& values) const override {
    append(*columns_[column], static_cast<int64_t>(row), values);
  }

 private:
  size_t size_;
  std::vector<std::shared_ptr<arrow::Array>> columns_;
};

class ArrowTable : public Table {
 public:
  const std::vector<Column>& columns() const final { return columns_; }
  std::vector<RowGroup> row_groups() const override { return {}; }
  double progress() const override { return 0; }

  void select(const std::vector<size_t>& columns, const std::vector<int>& /*row_groups*/,
              int64_t rows_per_batch) override {
    for (const size_t column : columns) selected_.push_back(paths_[column]);
    rows_per_batch_ = rows_per_batch;
  }

  std::unique_ptr<Rows> next() final {
    // A file may be one huge batch, which threads should share.
    while (!batch_ || used_ == batch_->num_rows()) {
      used_ = 0;
      batch_ = next_batch();
      if (!batch_) return nullptr;
      check(batch_->Validate());
    }
    const auto slice = batch_->Slice(used_, rows_per_batch_);
    used_ += slice->num_rows();
    return std::make_unique<ArrowRows>(*slice, selected_);
  }

 protected:
  virtual std::shared_ptr<arrow::RecordBatch> next_batch() = 0;

  /// Lists the fields, with structs opened, depth first.
  void add_columns(const arrow::FieldVector& fields, const Names& parents = {}) {
    for (const auto& field : fields) {
      const arrow::DataType& type = *field->type();
      Names path = parents;
      path.push_back(field->name());
      if (type.id() == Type::STRUCT) {
        add_columns(type.fields(), path);
        continue;
      }
      // A column of nothing but nulls has lost its type.
      const bool is_usual = field->name() == "text" || field->name() == "content" || field->name() == "body";
      std::string name;
      for (const std::string& parent : parents) name += parent + ".";
      columns_.push_back(
          {name + field->name(), type.ToString(),
           holds_text(is_list(type) ? *type.field(0)->type() : type) || (type.id() == Type::NA && is_usual),
           is_list(type)});
      paths_.push_back(std::move(path));
    }
  }

  const std::vector<Names>& selected() const { return selected_; }

 private:
  std::vector<Column> columns_;
  std::vector<Names> paths_;
  std::vector<Names> selected_;
  std::shared_ptr<arrow::RecordBatch> batch_;
  int64_t used_ = 0;
  int64_t rows_per_batch_ = 0;
};

class ParquetTable final : public ArrowTable {
 public:
  explicit ParquetTable(const std::string& path) {
    parquet::ReaderProperties file;
    file.set_page_checksum_verification(true);
    // Otherwise a whole row group's column is held in memory.
    file.enable_buffered_stream();
    file.set_buffer_size(int64_t{1} << 20);
    parquet::ArrowReaderProperties reading;
    reading.set_pre_buffer(false);
    reading.set_binary_type(Type::LARGE_BINARY);
    parquet::arrow::FileReaderBuilder builder;
    check(builder.OpenFile(path, /*memory_map=*/false, file));
    reader_ = take(builder.memory_pool(arrow::system_memory_pool())->properties(reading)->Build());
    std::shared_ptr<arrow::Schema> schema;
    check(reader_->GetSchema(&schema));
    add_columns(schema->fields());
  }

  std::vector<RowGroup> row_groups() const override {
    const auto metadata = reader_->parquet_reader()->metadata();
    std::vector<RowGroup> groups;
    for (int index = 0; index < metadata->num_row_groups() && metadata->num_columns() > 0; ++index) {
      const auto group = metadata->RowGroup(index);
      groups.push_back(
          {static_cast<uint64_t>(group->ColumnChunk(0)->data_page_offset()), static_cast<uint64_t>(group->num_rows())});
    }
    return groups;
  }

  void select(const std::vector<size_t>& columns, const std::vector<int>& groups, int64_t rows_per_batch) override {
    ArrowTable::select(columns, groups, rows_per_batch);
    std::vector<int> leaves;
    for (const parquet::arrow::SchemaField& field : reader_->manifest().schema_fields) add_leaves(field, {}, leaves);
    const std::vector<RowGroup> all = row_groups();
    for (const int group : groups) rows_ += all[static_cast<size_t>(group)].rows;
    reader_->set_batch_size(rows_per_batch);
    batches_ = take(reader_->GetRecordBatchReader(groups, leaves));
  }

  double progress() const override {
    return rows_ == 0 ? 1 : static_cast<double>(rows_read_) / static_cast<double>(rows_);
  }

 private:
  void add_leaves(const parquet::arrow::SchemaField& field, Names path, std::vector<int>& leaves) const {
    path.push_back(field.field->name());
    for (const parquet::arrow::SchemaField& child : field.children) add_leaves(child, path, leaves);
    const auto contains_it = [&](const Names& wanted) {
      return std::ranges::mismatch(wanted, path).in1 == wanted.end();
    };
    if (field.is_leaf() && std::ranges::any_of(selected(), contains_it)) leaves.push_back(field.column_index);
  }

  std::shared_ptr<arrow::RecordBatch> next_batch() override {
    auto batch = take(batches_->Next());
    rows_read_ += batch ? static_cast<uint64_t>(batch->num_rows()) : 0;
    if (!batch && rows_read_ != rows_) throw std::runtime_error("it holds fewer rows than its index says");
    return batch;
  }

  std::unique_ptr<parquet::arrow::FileReader> reader_;
  std::unique_ptr<arrow::RecordBatchReader> batches_;
  uint64_t rows_ = 0;
  uint64_t rows_read_ = 0;
};

/// Arrow takes a stream that stops between two batches for a whole one, so this throws instead of running dry.
class StrictInput final : public arrow::io::InputStream {
 public:
  explicit StrictInput(ReadBytes read) : read_(std::move(read)) {}

  arrow::Result<int64_t> Read(int64_t size, void* out) override {
    const auto count = static_cast<int64_t>(read_(static_cast<char*>(out), static_cast<size_t>(size)));
    if (count < size) return arrow::Status::IOError("the file is cut short: it lacks the end mark of an Arrow stream");
    position_ += count;
    return count;
  }
  arrow::Result<std::shared_ptr<arrow::Buffer>> Read(int64_t size) override {
    auto buffer = arrow::AllocateBuffer(size, arrow::system_memory_pool());
    if (!buffer.ok()) return arrow::Status::IOError("a batch claims ", size, " bytes");
    ARROW_RETURN_NOT_OK(Read(size, (*buffer)->mutable_data()));
    return std::shared_ptr<arrow::Buffer>(std::move(*buffer));
  }
  arrow::Result<int64_t> Tell() const override { return position_; }
  arrow::Status Close() override { return arrow::Status::OK(); }
  bool closed() const override { return false; }

 private:
  ReadBytes read_;
  int64_t position_ = 0;
};

arrow::ipc::IpcReadOptions on_this_thread() {
  arrow::ipc::IpcReadOptions options;
  options.use_threads = false;
  return options;
}

class StreamTable final : public ArrowTable {
 public:
  explicit StreamTable(const ReadBytes& read)
      : input_(std::make_shared<StrictInput>(read)),
        reader_(take(arrow::ipc::RecordBatchStreamReader::Open(input_, on_this_thread()))) {
    add_columns(reader_->schema()->fields());
  }

 private:
  std::shared_ptr<arrow::RecordBatch> next_batch() override {
    auto batch = take(reader_->Next());
    // What follows is the footer of an Arrow file, or another stream.
    if (uint32_t mark = 0; !batch && input_->Read(sizeof mark, &mark).ok() && mark == UINT32_MAX) {
      throw std::runtime_error("it holds several Arrow streams, one after the other");
    }
    return batch;
  }

  std::shared_ptr<StrictInput> input_;
  std::shared_ptr<arrow::RecordBatchReader> reader_;
};

class FileTable final : public ArrowTable {
 public:
  explicit FileTable(const std::string& path)
      : reader_(take(
            arrow::ipc::RecordBatchFileReader::Open(take(arrow::io::ReadableFile::Open(path)), on_this_thread()))) {
    add_columns(reader_->schema()->fields());
  }

  double progress() const override { return static_cast<double>(next_) / std::max(reader_->num_record_batches(), 1); }

 private:
  std::shared_ptr<arrow::RecordBatch> next_batch() override {
    return next_ < reader_->num_record_batches() ? take(reader_->ReadRecordBatch(next_++)) : nullptr;
  }

  std::shared_ptr<arrow::ipc::RecordBatchFileReader> reader_;
  int next_ = 0;
};

}  // namespace

Table* corpusmill_open_table(TableKind kind, const std::string& path, const ReadBytes& read) {
  if (kind == TableKind::parquet) return new ParquetTable(path);
  if (kind == TableKind::arrow_file) return new FileTable(path);
  return new StreamTable(read);
}

}  // namespace corpusmill
