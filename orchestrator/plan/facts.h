#pragma once

#include "plan/input_listing.h"
#include "plan/settings.h"
#include "task/file.h"

namespace corpusmill {

/// The user's tokenizer, as the one file that the run keeps.
struct GivenTokenizer {
  std::string bytes;  ///< empty if there is none
  std::string file;   ///< its name in the run folder
  Json roles = Json::object();
  bool can_mask = true;

  static GivenTokenizer gather(const Settings& settings, const fs::path& output);
  bool is_copied_to(const fs::path& output) const {
    return bytes.empty() || read_file_if_exists(output / file) == bytes;
  }
};

/// All that planning may know of the world besides the settings.
struct Facts {
  InputListing input;
  /// Why the input could not be listed, if `input` is the listing that the run kept.
  std::string input_problem;
  /// An estimate, made only under --max-documents.
  double documents_per_byte = 0;
  GivenTokenizer tokenizer;

  /// Looks at the input and the tokenizer. If either is gone, what the run in `output` kept of it stands in, so that
  /// later stages can still be run and checked.
  static Facts gather(const Settings& settings, const fs::path& output);
  /// Files that the run in `output` listed before, and that no longer exist.
  std::vector<std::string> vanished_input(const fs::path& output) const;
  void keep(const Settings& settings, const fs::path& output) const;
};

}  // namespace corpusmill
