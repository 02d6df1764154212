#include "inputs/first_bytes.h"

#include <algorithm>
#include <numeric>

#include "base/file.h"
#include "system/installation.h"

namespace corpusmill {
namespace {

bool starts_blank(const std::string& path) {
  constexpr size_t kBlock = 4096;
  return File::open(path).read_up_to(kBlock) == std::string(kBlock, '\0');
}

std::string format_text(const Json& description) {
  const std::string format = description.is_object() ? description.value("format", "") : "";
  // The start of a damaged file shows nothing, and its task says why.
  if (format.empty() || format == "unknown") return "";
  const std::string field = description.value("text_field", "");
  return field.empty() ? format : fmt::format("{}, with the text in \"{}\"", format, field);
}

}  // namespace

void FirstBytes::look_at(std::span<const Source* const> files, const Reading& reading) {
  std::vector<std::string> paths;
  for (const Source* file : files) {
    // A download that is only promised has nothing to show.
    if (!file_status(file->path)) continue;
    (starts_blank(file->path) ? blank_files : paths).push_back(file->path);
  }
  if (paths.empty()) return;
  const Json answer = ask_worker("shard", {{"files", paths}, {"settings", values_of(reading)}, {"look", true}});
  for (const Json& description : answer.at("descriptions")) {
    const std::string text = format_text(description);
    if (!text.empty() && std::ranges::count(formats, text) == 0) formats.push_back(text);
  }
}

std::vector<const Source*> sample_of(std::vector<const Source*> files, size_t count) {
  if (files.size() <= count) return files;
  std::vector<size_t> places(files.size());
  std::iota(places.begin(), places.end(), 0);
  const auto rest = places.begin() + static_cast<ptrdiff_t>(count / 4);
  std::ranges::nth_element(places, rest, {}, [&files](size_t file) { return std::pair(files[file]->size, file); });
  std::sort(rest, places.end());
  std::vector<size_t> chosen(places.begin(), rest);
  const std::span others(rest, places.end());
  const size_t steps = count - chosen.size();
  // The last file is the likeliest to be unfinished, so both ends are taken.
  for (size_t step = 0; step < steps; ++step) {
    chosen.push_back(others[step * (others.size() - 1) / std::max<size_t>(steps - 1, 1)]);
  }
  std::ranges::sort(chosen);
  std::vector<const Source*> sample;
  for (const size_t file : chosen) sample.push_back(files[file]);
  return sample;
}

}  // namespace corpusmill
