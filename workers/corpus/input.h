#pragma once

#include <functional>

#include "base/file_kind.h"
#include "corpus/byte_stream.h"

namespace corpusmill {

/// A file that is whole, but is not text that we can use. A look at its start reports this, and no other failure.
class RefusedFile : public Error {
 public:
  template <typename... Args>
  explicit RefusedFile(fmt::format_string<Args...> message, Args&&... args)
      : Error(Cause::bad_input, message, std::forward<Args>(args)...) {}
};

/// Ends a look at a file that only reading much of it would explain. Its message is the name of the format.
class OutOfSight : public Error {
 public:
  explicit OutOfSight(std::string_view format) : Error(Cause::bad_input, "{}", format) {}
};

/// The decompressed bytes of a file, or of a member of an archive.
struct Input {
  /// As messages give it. A member's is its archive's, followed by its own.
  fs::path path;
  std::unique_ptr<PeekableStream> stream;
  /// Where the bytes can be read again, compressed or not. Null for a member, until `keep_on_disk`.
  std::shared_ptr<const fs::path> file{};
  /// How many archives it is inside.
  int depth = 0;
  /// What the text of `file` is converted from, once `stream` is UTF-8.
  std::string encoding{};

  Content named() const { return file_kind(path.filename().native()).content; }
  /// Whether the extension says markup or code. Such text may quote any other format.
  bool is_named_source() const;
  /// Copies a member to a nameless temporary file, for a format that is not read in one pass. Nothing must have been
  /// taken from `stream`.
  void keep_on_disk();
  /// Another stream of the UTF-8 text of `file`.
  std::unique_ptr<PeekableStream> text_again() const;
};

/// The function `entry` of a module in lib/corpusmill, which stays loaded.
void* load_module_entry(const fs::path& module, const char* entry);

/// Gives a module's errors the name of the file.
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

}  // namespace corpusmill
