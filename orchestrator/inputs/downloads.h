#pragma once

#include "inputs/hub_listings.h"
#include "inputs/input_listing.h"

namespace corpusmill {

bool has_remote_input(const Settings& settings);

/// How far the downloads have come, by the files' sizes and times.
struct DownloadTally {
  size_t files = 0;
  /// Of a URL that is missing, the size is unknown.
  uint64_t bytes = 0;
  std::vector<std::string> missing;
  /// False if the run has no listing of some address on the hub, and so lacks more.
  bool is_listed = true;

  bool is_whole() const { return is_listed && missing.empty(); }
};

/// The URLs and hub addresses in a run's input, and their files in its folder.
class Downloads {
 public:
  /// Reads what the run has stored, and asks no server.
  Downloads(Settings settings, fs::path output);

  /// `input.paths`, with each URL replaced by the file that it is downloaded to.
  std::vector<std::string> input_paths() const;
  /// They point into this object. With `asks_servers`, files that are missing are listed as the servers promise them.
  ListingRules listing_rules(bool asks_servers);

  /// Asks the hub for the listings that the run lacks, and writes nothing.
  void list() { hub_.complete(); }
  /// Stores the listings, and fetches what is not whole yet. The caller holds the folder's lock.
  void fetch() const;
  DownloadTally tally() const;
  /// A line for each address on the hub, on what was chosen.
  std::vector<std::string> descriptions() const;

 private:
  ListingRules stored_rules() const;
  /// Without the files that --pattern or --percentage leaves out.
  std::vector<WantedHubFile> wanted_hub_files() const;

  Settings settings_;
  fs::path output_;
  HubListings hub_;
};

}  // namespace corpusmill
