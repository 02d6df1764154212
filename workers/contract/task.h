#pragma once

#include <compare>
#include <string>
#include <vector>

#include "base/json.h"

namespace corpusmill {

struct TaskId {
  std::string stage;
  size_t index = 0;

  auto operator<=>(const TaskId&) const = default;
  /// "shard 3"
  std::string label() const { return fmt::format("{} {}", stage, index); }
};

/// A file of the user's, or a piece of one.
struct Source {
  std::string name;  ///< relative to the input folder, so that the folder can move
  std::string path;
  uint64_t size = 0;
  int64_t modified_ns = 0;
  /// The records that start in these bytes. An `end` of 0 is the file's.
  uint64_t begin = 0;
  uint64_t end = 0;

  uint64_t bytes() const { return (end > 0 ? end : size) - begin; }
  bool operator==(const Source&) const = default;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Source, name, path, size, modified_ns, begin, end)

/// A file that an earlier task writes.
struct Input {
  std::string path;  ///< relative to the run folder
  TaskId producer;
};

/// One run of one worker. Its outputs depend on `settings`, `sources` and `inputs` alone.
struct Task {
  TaskId id;
  Json settings = Json::object();
  std::vector<Source> sources{};
  std::vector<Input> inputs{};
  std::vector<std::string> outputs{};  ///< relative to the run folder
  /// How to work, such as how often to log. Changing it never makes a task stale.
  Json options = Json::object();
};

Json task_to_json(const Task& task);
Task task_from_json(const Json& json);

/// What a task's outputs were made from, in parts, so that a difference can be explained.
struct Fingerprint {
  Json settings;
  std::string sources;  ///< names, sizes and modification times
  std::string layout;   ///< the names of the inputs and outputs
  std::string inputs;   ///< the inputs' recorded contents

  /// Everything that the plan alone decides: `inputs` stays empty.
  static Fingerprint planned(const Task& task);
  bool operator==(const Fingerprint&) const = default;
  std::string digest() const;
};

}  // namespace corpusmill
