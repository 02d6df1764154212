#include "curation/fasttext/model_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>

#include "base/file.h"
#include "base/strings.h"
#include "corpus/decompress.h"

namespace corpusmill::fasttext {
namespace {

constexpr std::string_view kMagic = "\xBA\x16\x4F\x2F";

std::string_view map_into_memory(const fs::path& path) {
  const uint64_t size = File::open(path).size();
  if (size == 0) return {};
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw_errno("read", path);
  void* memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  const int failure = errno;
  ::close(descriptor);
  errno = failure;
  if (memory == MAP_FAILED) throw_errno("map", path);
  return {static_cast<const char*>(memory), size};
}

/// What a file without the magic number is, and what to do.
std::string_view description_of(std::string_view start) {
  if (start.empty()) return "is empty. Download it again";
  if (codec_of(start) != Codec::none || start.starts_with("PK\3\4")) {
    return "is compressed or an archive, and a fastText model must be neither. Unpack it first";
  }
  start = without_byte_order_mark(start);
  if (start.starts_with("version https://git-lfs")) {
    return "is a Git LFS pointer, not the model that it stands for. Fetch that with `git lfs pull`";
  }
  if (start.substr(std::min(start.size(), start.find_first_not_of(" \r\n"))).starts_with('<')) {
    return "is a web page, not a fastText model. Download it again, from the address of the file itself";
  }
  const auto shape = split(start.substr(0, start.find_first_of("\r\n")), ' ');
  if (shape.size() == 2 && parse_whole(shape[0]) && parse_whole(shape[1])) {
    return "is a list of word vectors, which has no labels. Give the .bin or .ftz file of a fastText classifier";
  }
  return "is not a fastText model. Give the .bin or .ftz file of a fastText classifier";
}

}  // namespace

ModelFile::Mapping::~Mapping() {
  if (!bytes.empty()) munmap(const_cast<char*>(bytes.data()), bytes.size());
}

ModelFile::ModelFile(fs::path path) : path_(std::move(path)), mapping_{map_into_memory(path_)}, rest_(mapping_.bytes) {
  if (!rest_.starts_with(kMagic)) {
    throw Error(Cause::usage, "{} {}", path_.string(), description_of(rest_.substr(0, 64)));
  }
  rest_.remove_prefix(kMagic.size());
}

std::string_view ModelFile::read_string() {
  const size_t size = std::min(rest_.find('\0'), rest_.size());
  return {take(size + 1, 1), size};
}

const char* ModelFile::take(uint64_t count, uint64_t size) {
  expect(count, size);
  return std::exchange(rest_, rest_.substr(count * size)).data();
}

void ModelFile::expect(uint64_t count, uint64_t size) const {
  if (count <= rest_.size() / size) return;
  throw Error(Cause::usage,
              "{} is cut short: the fastText model ends in its {}, after {}. Replace it with a whole copy",
              path_.string(), part_, count_of(mapping_.bytes.size(), "byte"));
}

void ModelFile::expect_end() const {
  if (!rest_.empty()) damaged(fmt::format("the end is followed by {}", count_of(rest_.size(), "byte")));
}

void ModelFile::damaged(std::string_view problem) const {
  throw Error(Cause::usage, "{} is a damaged fastText model: in its {}, near byte {}, {}. Replace it with a whole copy",
              path_.string(), part_, mapping_.bytes.size() - rest_.size(), problem);
}

}  // namespace corpusmill::fasttext
