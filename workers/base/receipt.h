#pragma once

#include <span>

#include "base/json.h"

namespace corpusmill {

/// What a file was like when we wrote it.
struct Receipt {
  uint64_t size = 0;
  int64_t modified_ns = 0;  ///< 0 if only the checksum is known
  std::string checksum;

  bool operator==(const Receipt&) const = default;
};

/// Whether the file is as one of the receipts says. A large one is read only if its time does not show that.
bool is_as_written(const fs::path& path, std::span<const Receipt> receipts);

/// The rule for every file that is about to be replaced or deleted: only one that is as we wrote it may go. Any other
/// is moved to `refuge`, or to a free name like it, with a warning. Returns whether it was moved.
bool set_aside_unless_ours(const fs::path& path, std::span<const Receipt> receipts, const fs::path& refuge);

}  // namespace corpusmill
