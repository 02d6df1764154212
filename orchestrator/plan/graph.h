#pragma once

#include "settings/settings.h"
#include "contract/task.h"

namespace corpusmill {

struct Resources {
  std::string name;  ///< in `resources.<name>.*`
  uint64_t cpus = 1;
  uint64_t memory_mb = 0;
  uint64_t minutes = 0;  ///< for one task
  uint64_t nodes = 1;
  uint64_t gpus = 0;  ///< on each node
  std::string account;
  std::string partition;
  std::string qos;
  std::vector<std::string> sbatch_options;
  // The stage's own, without the site's.
  std::vector<std::string> setup;
  std::vector<std::string> modules;
  std::vector<std::string> wrapper;

  /// From `resources.<name>.*` and the site's settings.
  static Resources of(std::string_view name, const Settings& settings);
  bool operator==(const Resources&) const = default;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Resources, name, cpus, memory_mb, minutes, nodes, gpus, account,
                                                partition, qos, sbatch_options, setup, modules, wrapper)

struct Stage {
  std::string name;
  std::string worker;  ///< the program is corpusmill-<worker>
  Resources resources;
  std::vector<Task> tasks{};
  /// A folder of checkpoints, which only --force may replace.
  std::string checkpoints{};
  /// Said before the stage is started.
  std::string warning{};
  /// A rough estimate, for training on CPUs.
  double cpu_hours = 0;
  /// Why the stage cannot be started, if so.
  std::string obstacle{};
  /// A trainer reads every file whose name starts with this, so none but the stage's own may.
  std::string reserved_prefix{};
  /// Its outputs are numbered from 0, so a part of an older, longer series would pass for a whole one.
  bool writes_series = false;

  Task& add_task(Json settings);
};

/// A chain of stages. Each may start when all the tasks of the one before have succeeded.
struct Graph {
  uint64_t shards = 0;
  std::vector<Stage> stages;
  /// Stages that --until leaves out. What they once wrote stays.
  std::vector<std::string> later_stages;
  /// Outputs under these folders are not missed when deleted, until a task needs them.
  std::vector<std::string> intermediate_folders;

  bool is_intermediate(std::string_view output) const;
  bool is_later(std::string_view stage) const;
  /// Null if the plan has no such stage.
  const Stage* find(std::string_view stage) const;
  size_t position_of(const Stage& stage) const { return static_cast<size_t>(&stage - stages.data()); }
  /// Throws a usage error that names `flag` if there is no such stage.
  size_t position_of(std::string_view stage, std::string_view flag) const;
};

}  // namespace corpusmill
