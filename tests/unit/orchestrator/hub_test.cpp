#include <algorithm>

#include "inputs/first_bytes.h"
#include "inputs/hub_address.h"
#include "inputs/hub_choice.h"
#include "support.h"

namespace corpusmill {
namespace {

std::string made_of(const std::vector<std::string>& pieces, size_t most, Random& random) {
  std::string text;
  for (size_t count = 1 + random.below(most); count > 0; --count) text += pieces[random.below(pieces.size())];
  return text;
}

TEST_CASE("an address on the hub is refused, or names nothing outside its dataset") {
  const std::vector<std::string> pieces = {"a", "b/c", "/", "@", ".", "..", "refs", "/pr/", "%2F", "%", "*", "\xff"};
  Random random({1});
  int accepted = 0;
  for (int round = 0; round < rounds(5000); ++round) {
    const std::string text = "hf://datasets/" + made_of(pieces, 7, random);
    CAPTURE(text);
    try {
      const HubAddress address = HubAddress::parse(text);
      const fs::path path = fs::path(address.dataset) / address.revision / address.path;
      REQUIRE(path.is_relative());
      REQUIRE(path == path.lexically_normal());
      REQUIRE(std::ranges::count(address.dataset, '/') == 1);
      ++accepted;
    } catch (const Error& error) {
      REQUIRE(error.cause() == Cause::usage);
    }
  }
  CHECK(accepted > 100);
}

TEST_CASE("the files chosen on the hub are the same if only the folders asked for are listed") {
  const std::vector<std::string> words = {"a/", "a-b/", "train/", "data/", "train", "-00000-of-00001", "test.", "a"};
  const std::vector<std::string> wildcards = {"a/", "a-b/", "train/", "data/", "*", "**/", "**", "a", "?", ".jsonl"};
  Random random({2});
  int chosen = 0;
  for (int round = 0; round < rounds(600); ++round) {
    std::vector<HubFile> all;
    for (int file = 0; file < 12; ++file) all.push_back({made_of(words, 4, random) + "x.jsonl", 1, ""});
    const HubTree whole = [&all](const std::string&, bool) { return all; };
    const HubTree narrow = [&all](const std::string& folder, bool with_subfolders) {
      const std::string start = folder.empty() ? "" : folder + "/";
      std::vector<HubFile> files;
      std::ranges::copy_if(all, std::back_inserter(files), [&](const HubFile& file) {
        return file.path.starts_with(start) && (with_subfolders || file.path.find('/', start.size()) == file.path.npos);
      });
      return files;
    };
    const std::string path = random.below(4) == 0 ? all.front().path : made_of(wildcards, 3, random) + "*";
    HubConfig config{.name = "only", .folder = random.below(3) == 0 ? "a" : ""};
    if (round % 3 == 1) config.splits = {{"train", {path}}};
    // Enough folders that they are listed from above.
    if (round % 12 == 1) {
      for (int more = 0; more < 60; ++more) config.splits[0].patterns.push_back(made_of(words, 3, random) + "*");
    }
    const auto choice = [&](const HubTree& tree) {
      try {
        return Json(round % 3 == 0 ? choose_path("a/b", path, tree) : choose_split("a/b", {config}, "", "", tree));
      } catch (const Error& error) {
        return Json(error.what());
      }
    };
    CAPTURE(path, Json(all).dump(), Json(config).dump());
    const Json expected = choice(whole);
    REQUIRE(choice(narrow).dump() == expected.dump());
    chosen += expected.is_object() ? 1 : 0;
  }
  CHECK(chosen > 200);
}

TEST_CASE("a sample of files has the smallest, the last, and no wide gap") {
  Random random({3});
  for (int round = 0; round < rounds(100); ++round) {
    std::vector<Source> files(1 + random.below(3000));
    std::vector<const Source*> all;
    for (Source& file : files) {
      file.size = 2 + random.below(50);
      all.push_back(&file);
    }
    Source& smallest = files[random.below(files.size())];
    smallest.size = 1;
    const std::vector<const Source*> sample = sample_of(all, 200);
    REQUIRE(sample.size() == std::min<size_t>(files.size(), 200));
    REQUIRE(std::ranges::count(sample, &smallest) == 1);
    REQUIRE(sample.back() == &files.back());
    for (size_t place = 1; place < sample.size(); ++place) {
      REQUIRE(sample[place] > sample[place - 1]);
      REQUIRE(static_cast<size_t>(sample[place] - sample[place - 1]) <= 2 + files.size() / 149);
    }
  }
}

}  // namespace
}  // namespace corpusmill
