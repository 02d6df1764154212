#include "retro/hdf5_file.h"

#include <hdf5.h>

#include <algorithm>
#include <array>

namespace corpusmill {
namespace {

constexpr uint64_t kRowsAtOnce = 65536;

void check(int64_t result, const fs::path& file) {
  if (result >= 0) return;
  if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EACCES) throw_errno("use", file);
  throw DamagedFile(file, "HDF5 cannot read or write it");
}

/// Without locks, which many cluster file systems lack.
Hdf5Handle file_access(const fs::path& file) {
  // The library's own clean-up at exit crashes on a file that could not be closed.
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  errno = 0;
  Hdf5Handle access(H5Pcreate(H5P_FILE_ACCESS), file);
  check(H5Pset_file_locking(access.id(), /*use_file_locking=*/false, /*ignore_when_disabled=*/true), file);
  // Trainers come with older readers.
  check(H5Pset_libver_bounds(access.id(), H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST), file);
  return access;
}

Hdf5Handle without_times(hid_t kind, const fs::path& file) {
  Hdf5Handle creation(H5Pcreate(kind), file);
  check(H5Pset_obj_track_times(creation.id(), /*track_times=*/false), file);
  return creation;
}

Hdf5Handle create_file(const fs::path& temporary, const fs::path& path) {
  make_directories(path.parent_path());
  const Hdf5Handle access = file_access(path);
  return {H5Fcreate(temporary.c_str(), H5F_ACC_EXCL, without_times(H5P_FILE_CREATE, path).id(), access.id()), path};
}

Hdf5Handle open_file(const fs::path& path) {
  if (!file_status(path)) throw Error(Cause::bad_input, "{} is missing", path.string());
  const Hdf5Handle access = file_access(path);
  return {H5Fopen(path.c_str(), H5F_ACC_RDONLY, access.id()), path};
}

}  // namespace

Hdf5Handle::Hdf5Handle(int64_t id, const fs::path& file) : id_(id) { check(id, file); }

Hdf5Handle::~Hdf5Handle() {
  if (id_ >= 0) H5Idec_ref(id_);
}

Hdf5Table::Hdf5Table(Hdf5Handle dataset, fs::path file) : dataset_(std::move(dataset)), file_(std::move(file)) {
  const Hdf5Handle space(H5Dget_space(dataset_.id()), file_);
  std::array<hsize_t, H5S_MAX_RANK> shape{};
  const int rank = H5Sget_simple_extent_dims(space.id(), shape.data(), nullptr);
  if (rank != 1 && rank != 2) throw DamagedFile(file_, "it holds a table that has neither one dimension nor two");
  rows_ = shape[0];
  columns_ = shape[1];
  if (H5Tget_size(Hdf5Handle(H5Dget_type(dataset_.id()), file_).id()) == 4) largest_ = UINT32_MAX;
}

std::pair<Hdf5Handle, Hdf5Handle> Hdf5Table::select(uint64_t first, uint64_t end) const {
  Hdf5Handle space(H5Dget_space(dataset_.id()), file_);
  const std::array<hsize_t, 2> start = {first, 0};
  const std::array<hsize_t, 2> shape = {end - first, columns_};
  check(H5Sselect_hyperslab(space.id(), H5S_SELECT_SET, start.data(), nullptr, shape.data(), nullptr), file_);
  return {std::move(space), Hdf5Handle(H5Screate_simple(columns_ == 0 ? 1 : 2, shape.data(), nullptr), file_)};
}

std::vector<uint64_t> Hdf5Table::read(uint64_t first, uint64_t end) const {
  if (first == end) return {};
  if (end > rows_) throw Error(Cause::bad_input, "{} has {} rows, and so no row {}", file_.string(), rows_, end - 1);
  std::vector<uint64_t> numbers((end - first) * std::max<uint64_t>(columns_, 1));
  const auto [space, memory] = select(first, end);
  check(H5Dread(dataset_.id(), H5T_NATIVE_UINT64, memory.id(), space.id(), H5P_DEFAULT, numbers.data()), file_);
  return numbers;
}

void Hdf5Table::for_each_row(const std::function<void(std::span<const uint64_t>)>& visit) const {
  const uint64_t width = std::max<uint64_t>(columns_, 1);
  for (uint64_t first = 0; first < rows_; first += kRowsAtOnce) {
    const std::vector<uint64_t> numbers = read(first, std::min(first + kRowsAtOnce, rows_));
    for (size_t start = 0; start < numbers.size(); start += width) visit(std::span(numbers).subspan(start, width));
  }
}

void Hdf5Table::append(std::span<const uint64_t> numbers) {
  pending_.insert(pending_.end(), numbers.begin(), numbers.end());
  if (pending_.size() >= kRowsAtOnce) flush();
}

void Hdf5Table::flush() {
  if (pending_.empty()) return;
  if (const uint64_t largest = std::ranges::max(pending_); largest > largest_) {
    throw Error(Cause::bad_input, "{} cannot hold {} in a uint32 column. Split the dataset", file_.string(), largest);
  }
  const uint64_t end = written_ + pending_.size() / std::max<uint64_t>(columns_, 1);
  const auto [space, memory] = select(written_, end);
  check(H5Dwrite(dataset_.id(), H5T_NATIVE_UINT64, memory.id(), space.id(), H5P_DEFAULT, pending_.data()), file_);
  written_ = end;
  pending_.clear();
}

void Hdf5Table::finish() {
  flush();
  if (written_ != rows_) {
    throw Error(Cause::error, "{} was to get {} rows, but got {}", file_.string(), rows_, written_);
  }
  check(H5Dclose(dataset_.release()), file_);
}

Hdf5Reader::Hdf5Reader(fs::path path) : path_(std::move(path)), file_(open_file(path_)) {}

Hdf5Table Hdf5Reader::table(const char* name, uint64_t columns) const {
  if (H5Lexists(file_.id(), name, H5P_DEFAULT) <= 0) throw DamagedFile(path_, fmt::format("it has no table {}", name));
  Hdf5Table table({H5Dopen2(file_.id(), name, H5P_DEFAULT), path_}, path_);
  if (table.columns() != columns && table.rows() > 0) {
    throw DamagedFile(path_, fmt::format("its table {} has {} columns, not {}", name, table.columns(), columns));
  }
  return table;
}

Hdf5Writer::Hdf5Writer(fs::path path)
    : path_(std::move(path)), temporary_(temporary_name(path_)), file_(create_file(temporary_, path_)) {}

Hdf5Writer::~Hdf5Writer() {
  std::error_code ignored;
  fs::remove(temporary_, ignored);
}

Hdf5Table& Hdf5Writer::add(const char* name, uint64_t rows, uint64_t columns, Width width) {
  const std::array<hsize_t, 2> shape = {rows, columns};
  const Hdf5Handle space(H5Screate_simple(columns == 0 ? 1 : 2, shape.data(), nullptr), path_);
  Hdf5Handle dataset(H5Dcreate2(file_.id(), name, width == Width::uint32 ? H5T_STD_U32LE : H5T_STD_U64LE, space.id(),
                                H5P_DEFAULT, without_times(H5P_DATASET_CREATE, path_).id(), H5P_DEFAULT),
                     path_);
  return *tables_.emplace_back(std::make_unique<Hdf5Table>(std::move(dataset), path_));
}

WrittenFile Hdf5Writer::commit() {
  for (const auto& table : tables_) table->finish();
  check(H5Fclose(file_.release()), path_);
  return commit_temporary(temporary_, path_);
}

}  // namespace corpusmill
