#include "inputs/data_path.h"

#include <cmath>

#include "base/strings.h"

namespace corpusmill {
namespace {

/// -1 unless all of `text`, but for spaces, is one finite number.
double number_in(const std::string& text) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  return end != text.c_str() && std::string_view(end).find_first_not_of(' ') == std::string_view::npos &&
                 std::isfinite(number)
             ? number
             : -1;
}

}  // namespace

std::vector<WeightedDataset> parse_data_path(const Settings& settings) {
  std::vector<std::string> words = settings.list("retro.data_path");
  if (words.size() == 1) words.insert(words.begin(), "1.0");
  if (words.size() % 2 != 0) {
    throw Error(Cause::usage,
                "--data-path takes a ratio before each prefix, as in: 0.7 a_text_document 0.3 b_text_document");
  }
  std::vector<WeightedDataset> datasets;
  for (size_t i = 0; i < words.size(); i += 2) {
    const std::string& prefix = words[i + 1];
    if (number_in(words[i]) < 1e-300) {
      throw Error(Cause::usage, "--data-path: the ratio before {} must be a number above 0, not {}", prefix, words[i]);
    }
    const fs::path path = fs::path(settings.text("retro.data_folder")) / prefix;
    const std::string name = path.filename();
    if (name.empty() || name.starts_with('.')) {
      throw Error(Cause::usage, "--data-path: {} must be a dataset's path without .bin, and not hidden", prefix);
    }
    if (const auto twin = std::ranges::find(datasets, name, &WeightedDataset::name); twin != datasets.end()) {
      throw Error(Cause::usage,
                  "--data-path: {} and {} have the same name, and would share a folder. Rename one, or link to it",
                  twin->prefix, prefix);
    }
    datasets.push_back({words[i], prefix, path, name});
  }
  return datasets;
}

double training_share(const Settings& settings) {
  std::string text = settings.text("retro.split");
  std::ranges::replace(text, '/', ',');
  std::vector<double> parts;
  std::ranges::transform(split(text, ','), std::back_inserter(parts), number_in);
  if (parts.empty() || parts.size() > 3 || std::ranges::min(parts) < 0 || parts.front() == 0) {
    throw Error(Cause::usage, "--split must be up to three numbers such as 98,2,0, the first above 0, not {}",
                settings.text("retro.split"));
  }
  parts.resize(3);
  return parts[0] / (parts[0] + parts[1] + parts[2]);
}

}  // namespace corpusmill
