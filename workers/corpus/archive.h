#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

// Tar archives. libarchive and all that it links are behind this interface, in a module that is loaded only when an
// archive is met. It throws std::runtime_error.

namespace corpusmill {

class Archive {
 public:
  struct Member {
    std::string name;
    bool is_folder = false;
    /// Otherwise it is a folder, a link or a device.
    bool is_file = false;
  };

  virtual ~Archive() = default;
  /// Moves to the next member. Empty at the end.
  virtual std::optional<Member> next() = 0;
  /// Fills the memory from the current member, or returns less at its end.
  virtual size_t read(char* data, size_t size) = 0;
};

/// Gives the next bytes, which stay valid until the next call, and none at the end.
using NextBlock = std::function<std::string_view()>;

/// The module's entry.
extern "C" Archive* corpusmill_open_tar(const NextBlock& next_block);

}  // namespace corpusmill
