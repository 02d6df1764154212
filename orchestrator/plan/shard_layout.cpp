#include "plan/shard_layout.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <queue>

#include "base/file_kind.h"

namespace corpusmill {
namespace {

/// How far a task's shards may be from the mean, by its files' sizes.
constexpr double kTolerance = 0.0175;

/// Only sizes on disk are known, and they compare only among files that compress alike: with one codec, and of a
/// like size, since small files compress worse. So each task must get its share of each such class.
struct FileClass {
  std::vector<size_t> largest_first;
  double expansion = 1;  ///< a rough guess of text per byte on disk
  double text = 0;
};

std::vector<FileClass> classify(std::span<const Source> files) {
  std::map<std::pair<Codec, int>, FileClass> by_kind;
  for (size_t file = 0; file < files.size(); ++file) {
    const Codec codec = file_kind(files[file].name).codec;
    const uint64_t size = files[file].size;
    const int band = codec == Codec::none || size >= (1U << 20) ? 0
                     : size >= (64U << 10)                      ? 1
                     : size >= (4U << 10)                       ? 2
                                                                : 3;
    FileClass& like = by_kind[{codec, band}];
    like.largest_first.push_back(file);
    like.expansion = codec == Codec::none ? 1 : 3;
    like.text += like.expansion * static_cast<double>(files[file].bytes());
  }
  std::vector<FileClass> classes;
  for (auto& [kind, like] : by_kind) {
    std::ranges::stable_sort(like.largest_first, std::greater(), [&](size_t file) { return files[file].bytes(); });
    classes.push_back(std::move(like));
  }
  std::ranges::stable_sort(classes, std::greater(), &FileClass::text);
  return classes;
}

/// Gives each file to the group that it fills least, relative to `capacity`. Returns each group's text.
std::vector<double> deal(std::span<const Source> files, const FileClass& like, std::span<const double> capacity,
                         std::vector<ShardGroup>& groups) {
  using Fill = std::tuple<double, double, size_t>;
  std::priority_queue<Fill, std::vector<Fill>, std::greater<>> emptiest;
  for (size_t group = 0; group < groups.size(); ++group) emptiest.emplace(0, -capacity[group], group);
  std::vector<double> text(groups.size());
  for (const size_t file : like.largest_first) {
    const size_t group = std::get<2>(emptiest.top());
    emptiest.pop();
    groups[group].files.push_back(file);
    text[group] += like.expansion * static_cast<double>(files[file].bytes());
    emptiest.emplace(text[group] / capacity[group], -capacity[group], group);
  }
  return text;
}

/// Empty if the shards would be uneven.
std::vector<ShardGroup> try_groups(std::span<const Source> files, std::span<const FileClass> classes, uint64_t shards,
                                   size_t count) {
  std::vector<ShardGroup> groups(count);
  std::vector<std::vector<double>> text = {deal(files, classes.front(), std::vector<double>(count, 1), groups)};
  const std::vector<double> main_text = text.front();
  if (count > 1 && std::ranges::min(main_text) == 0) return {};
  for (const FileClass& like : classes.subspan(1)) text.push_back(deal(files, like, main_text, groups));

  const std::vector<uint64_t> shares = apportion(shards, main_text);
  for (size_t group = 0; group < count; ++group) {
    groups[group].shards = shares[group];
    const double fraction = static_cast<double>(shares[group]) / static_cast<double>(shards);
    double deviation = 0;
    double due = 0;
    for (size_t like = 0; like < classes.size(); ++like) {
      deviation += std::abs(text[like][group] - fraction * classes[like].text);
      due += fraction * classes[like].text;
    }
    if (count > 1 && deviation > kTolerance * due) return {};
  }
  return groups;
}

}  // namespace

uint64_t shard_count(double input_bytes, double shard_mb) {
  constexpr int kLargestPower = 20;
  const int power = std::ilogb(std::max(2 * input_bytes / (shard_mb * (1 << 20)), 1.0));
  if (power > kLargestPower) {
    throw Error(Cause::usage, "that would make over {} shards. Raise --shard-size-mb to {:g} or more",
                1 << kLargestPower, std::ldexp(shard_mb, power - kLargestPower));
  }
  return uint64_t{1} << power;
}

std::vector<uint64_t> apportion(uint64_t total, std::span<const double> weights) {
  const long double sum = std::accumulate(weights.begin(), weights.end(), 0.0L);
  std::vector<uint64_t> shares;
  std::vector<std::pair<long double, size_t>> shortfalls;
  uint64_t left = total;
  for (const double weight : weights) {
    const long double exact = static_cast<long double>(total) * weight / sum;
    shares.push_back(std::min(static_cast<uint64_t>(exact), left));
    left -= shares.back();
    shortfalls.emplace_back(static_cast<long double>(shares.back()) - exact, shortfalls.size());
  }
  std::ranges::sort(shortfalls);
  for (size_t i = 0; i < left; ++i) ++shares[shortfalls[i % shortfalls.size()].second];
  return shares;
}

std::vector<ShardGroup> group_files(std::span<const Source> files, uint64_t shards, uint64_t max_groups) {
  const std::vector<FileClass> classes = classify(files);
  size_t count = std::clamp<size_t>(std::min(max_groups, shards), 1, classes.front().largest_first.size());
  std::vector<ShardGroup> groups;
  // One group is always even.
  while ((groups = try_groups(files, classes, shards, count)).empty()) count = (count + 1) / 2;

  for (ShardGroup& group : groups) std::ranges::sort(group.files);
  std::ranges::sort(groups, {}, [](const ShardGroup& group) { return group.files.front(); });
  return groups;
}

}  // namespace corpusmill
