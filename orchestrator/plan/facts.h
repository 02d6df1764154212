#pragma once

#include "plan/input_listing.h"
#include "plan/settings.h"

namespace corpusmill {

/// All that planning may know of the world besides the settings.
struct Facts {
  InputListing input;
  /// Why the input could not be listed, if `input` is the listing that the run kept.
  std::string input_problem;
  /// An estimate, made only under --max-documents.
  double documents_per_byte = 0;
  /// The text of the tokenizer that the user gave, if any.
  std::string tokenizer;
  bool tokenizer_can_mask = true;

  /// Looks at the input and the tokenizer. If either is gone, what the run in `output` kept of it stands in, so that
  /// later stages can still be run and checked.
  static Facts gather(const Settings& settings, const fs::path& output);
  void keep(const Settings& settings, const fs::path& output) const;
};

}  // namespace corpusmill
