#pragma once

#include <string>

namespace corpusmill {

/// hf://datasets/OWNER/NAME[@REVISION][/PATH-OR-WILDCARD]
struct HubAddress {
  std::string dataset;  ///< OWNER/NAME
  std::string revision = "main";
  /// If empty, a config and a split choose the files.
  std::string path{};

  /// Throws a usage error for any other form.
  static HubAddress parse(const std::string& address);
};

/// Whether a path within a dataset stays below the folder that it is put in.
bool is_plain_relative_path(const std::string& path);

}  // namespace corpusmill
