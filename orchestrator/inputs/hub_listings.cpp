#include "inputs/hub_listings.h"

#include <ctime>

#include "contract/run_folder.h"
#include "inputs/hub_address.h"
#include "system/installation.h"
#include "system/text.h"

namespace corpusmill {
namespace {

bool is_sound(const HubListing& listing) {
  return listing.commit.find_first_not_of("0123456789abcdef") == std::string::npos && !listing.choice.files.empty() &&
         std::ranges::all_of(listing.choice.files, is_plain_relative_path, &HubFile::path);
}

Json ask_hub(const std::string& dataset, const std::string& revision, std::string_view wanted,
             Json question = Json::object()) {
  question.update({{"dataset", dataset}, {"revision", revision}, {"wanted", wanted}});
  return ask_worker("fetch", question);
}

HubChoice choose_files(const HubListing& listing) {
  const HubAddress address = HubAddress::parse(listing.address);
  const HubTree tree = [&](const std::string& folder, bool with_subfolders) {
    std::vector<HubFile> files =
        ask_hub(address.dataset, listing.commit, "files", {{"folder", folder}, {"with_subfolders", with_subfolders}});
    for (const HubFile& file : files) {
      if (is_plain_relative_path(file.path)) continue;
      throw Error(Cause::bad_input,
                  "the hub lists the path {} in {}, which would leave the download folder. Nothing was fetched",
                  to_text(file.path), address.dataset);
    }
    return files;
  };
  if (!address.path.empty()) return choose_path(address.dataset, address.path, tree);
  return choose_split(address.dataset, ask_hub(address.dataset, listing.commit, "configs"), listing.wanted_config,
                      listing.wanted_split, tree);
}

}  // namespace

fs::path HubListing::folder(const fs::path& output) const {
  return output / "downloads" / HubAddress::parse(address).dataset / commit.substr(0, 12);
}

std::string HubListing::description() const {
  return fmt::format("{}: commit {}{}", address, commit,
                     choice.split.empty() ? "" : fmt::format(", config {}, split {}", choice.config, choice.split));
}

HubListings::HubListings(const Settings& settings, const fs::path& output)
    : file_(RunFolder(output).state() / "hub.json") {
  for (const std::string& address : settings.list("input.paths")) {
    if (!is_hub_address(address)) continue;
    HubListing& wanted = wanted_.emplace_back();
    wanted.address = address;
    if (!HubAddress::parse(address).path.empty()) continue;
    wanted.wanted_config = settings.text("input.hf_config");
    wanted.wanted_split = settings.text("input.hf_split");
  }
  if (wanted_.empty()) return;
  auto stored = parsed_as<std::vector<HubListing>>(read_state(file_).value_or(Json::object())["listings"]);
  if (stored && std::ranges::all_of(*stored, is_sound)) {
    known_ = std::move(*stored);
  } else {
    warn_if_damaged(file_, "If a task needs the input, the hub is asked again, and may give a newer commit");
  }
}

void HubListings::complete() {
  for (HubListing listing : wanted_) {
    if (find(listing) != nullptr) continue;
    pin_commit(listing);
    listing.choice = choose_files(listing);
    known_.push_back(std::move(listing));
    has_news_ = true;
  }
}

bool HubListings::is_complete() const {
  return std::ranges::all_of(wanted_, [this](const HubListing& wanted) { return find(wanted) != nullptr; });
}

std::map<std::string, const HubListing*> HubListings::of_input() const {
  std::map<std::string, const HubListing*> listings;
  for (const HubListing& wanted : wanted_) {
    if (const HubListing* listing = find(wanted)) listings.emplace(wanted.address, listing);
  }
  return listings;
}

void HubListings::keep() const {
  if (has_news_) write_state(file_, {{"listings", known_}});
}

const HubListing* HubListings::find(const HubListing& wanted) const {
  const auto found = std::ranges::find_if(known_, [&wanted](const HubListing& known) {
    // A later command may spell out a default.
    return known.address == wanted.address &&
           (known.wanted_config == wanted.wanted_config || known.choice.config == wanted.wanted_config) &&
           (known.choice.split.empty() ||
            known.choice.split == (wanted.wanted_split.empty() ? "train" : wanted.wanted_split));
  });
  return found == known_.end() ? nullptr : &*found;
}

void HubListings::pin_commit(HubListing& listing) const {
  const HubAddress address = HubAddress::parse(listing.address);
  const auto pinned = std::ranges::find_if(known_, [&address](const HubListing& known) {
    const HubAddress other = HubAddress::parse(known.address);
    return other.dataset == address.dataset && other.revision == address.revision;
  });
  listing.commit =
      pinned != known_.end() ? pinned->commit : ask_hub(address.dataset, address.revision, "commit").get<std::string>();
  const auto earlier = std::ranges::find(known_, listing.commit, &HubListing::commit);
  // In the past, so that even the quickest edit of a download changes its time.
  listing.first_used = earlier != known_.end() ? earlier->first_used : std::time(nullptr) - 2;
}

bool chooses_hub_split(const Settings& settings) {
  return std::ranges::any_of(settings.list("input.paths"), [](const std::string& address) {
    return is_hub_address(address) && HubAddress::parse(address).path.empty();
  });
}

}  // namespace corpusmill
