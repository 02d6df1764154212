#pragma once

#include <unordered_set>

#include "inputs/input_listing.h"

namespace corpusmill {

struct FoundFiles {
  InputListing listing;
  /// The paths of the downloads in it that have not been made.
  std::unordered_set<std::string> absent;
  /// If there is a reason why the paths might hold no file, the end of a message that gives it.
  std::string excuse;
};

/// Every file that the paths give, which may be none. `list_input` judges the result as a whole.
FoundFiles find_files(const std::vector<std::string>& paths, const ListingRules& rules);

}  // namespace corpusmill
