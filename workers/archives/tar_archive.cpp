#include <archive.h>
#include <archive_entry.h>

#include <exception>
#include <memory>
#include <stdexcept>

#include "corpus/archive.h"

namespace corpusmill {
namespace {

class TarArchive final : public Archive {
 public:
  explicit TarArchive(NextBlock next_block) : next_block_(std::move(next_block)) {
    if (!reader_) throw std::bad_alloc();
    check(archive_read_support_format_tar(reader_.get()));
    // Otherwise the second of two archives that were joined with `cat` would be lost.
    check(archive_read_set_options(reader_.get(), "tar:read_concatenated_archives"));
    check(archive_read_open(reader_.get(), this, nullptr, give_block, nullptr));
  }

  std::optional<Member> next() override {
    archive_entry* entry = nullptr;
    const int result = archive_read_next_header(reader_.get(), &entry);
    // A warning says that the name is not in the locale's encoding.
    if (result != ARCHIVE_WARN || failure_) check(result);
    if (result == ARCHIVE_EOF) {
      // libarchive takes an archive that stops between two members for a whole one.
      if (final_zeros_ < kEndMark) {
        throw std::runtime_error("the file is cut short: it lacks the end mark of a tar archive");
      }
      return std::nullopt;
    }
    const char* name = archive_entry_pathname(entry);
    if (name == nullptr) name = archive_entry_pathname_utf8(entry);
    if (name == nullptr) throw std::runtime_error("a member has no name");
    return Member{.name = name,
                  .is_folder = archive_entry_filetype(entry) == AE_IFDIR,
                  .is_file = archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr};
  }

  size_t read(char* data, size_t size) override {
    size_t done = 0;
    for (la_ssize_t count = 1; done < size && count > 0; done += static_cast<size_t>(count)) {
      count = archive_read_data(reader_.get(), data + done, size - done);
      check(count);
    }
    return done;
  }

 private:
  static constexpr size_t kEndMark = 512;

  static la_ssize_t give_block(archive* /*reader*/, void* context, const void** data) {
    auto& self = *static_cast<TarArchive*>(context);
    try {
      const std::string_view block = self.next_block_();
      const size_t zeros = block.size() - (block.find_last_not_of('\0') + 1);
      self.final_zeros_ = zeros + (zeros == block.size() ? self.final_zeros_ : 0);
      *data = block.data();
      return static_cast<la_ssize_t>(block.size());
    } catch (...) {
      // It must not pass through C.
      self.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  void check(la_ssize_t result) const {
    if (failure_) std::rethrow_exception(failure_);
    if (result >= 0) return;
    const char* message = archive_error_string(reader_.get());
    throw std::runtime_error(std::string("the archive is cut short or damaged: ") +
                             (message != nullptr ? message : "a member is not whole"));
  }

  NextBlock next_block_;
  std::exception_ptr failure_;
  size_t final_zeros_ = 0;
  std::unique_ptr<archive, decltype(&archive_read_free)> reader_{archive_read_new(), archive_read_free};
};

}  // namespace

Archive* corpusmill_open_tar(const NextBlock& next_block) { return new TarArchive(next_block); }

}  // namespace corpusmill
