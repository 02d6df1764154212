#include "state/decision.h"

#include "scheduler_support.h"

namespace corpusmill {
namespace {

using Started = std::map<std::string, size_t>;

struct Decision {
  Work work;
  FolderChanges changes;
};

/// A run of four tasks a stage, and a folder that exists only as a snapshot.
struct Scenario {
  Scenario() {
    replan();
    for (const Stage& stage : run.graph.stages) snapshot.stages.emplace_back().tasks.resize(stage.tasks.size());
  }

  void replan() {
    run.settings = settings_with(settings);
    run.graph = plan_graph(run.settings, run.survey);
  }

  TaskSnapshot& seen(std::string_view stage, size_t index) {
    return snapshot.stages[run.graph.position_of(stage, "test")].tasks[index];
  }

  /// As if the stages up to this one had run.
  void finish(std::string_view last) {
    for (size_t position = 0; position <= run.graph.position_of(last, "test"); ++position) {
      for (const Task& task : run.graph.stages[position].tasks) {
        Record record;
        record.fingerprint = assess(run.graph, snapshot)[position][task.id.index].fingerprint;
        for (const std::string& output : std::set(task.outputs.begin(), task.outputs.end())) {
          record.outputs.push_back({output, 1, "sum", record.fingerprint.digest()});
          own.names.stages[output] = task.id.stage;
          own.receipts[output] = {record.outputs.back().receipt()};
          own.present.insert(output);
        }
        seen(task.id.stage, task.id.index).sizes.assign(task.outputs.size(), 1);
        seen(task.id.stage, task.id.index).record = std::make_shared<Record>(record);
      }
    }
  }

  /// A job for all of a stage's tasks, with an element in each of these states.
  Job& submit(const std::string& name, const std::vector<std::string>& states) {
    const Stage& stage = *run.graph.find(name);
    Job& job = snapshot.ledger.jobs.emplace_back();
    job.name = job.stage = name;
    job.id = std::to_string(snapshot.ledger.jobs.size());
    job.elements = states.size();
    job.asked = job.resources = stage.resources;
    job.site = site_digest(run.settings);
    job.released = true;
    for (size_t index = 0; index < states.size(); ++index) {
      job.tasks.push_back(index);
      seen(name, index).job = snapshot.ledger.jobs.size() - 1;
      seen(name, index).element = index;
      seen(name, index).queued = stage.tasks[index];
      entries.push_back({job.id, index, name, states[index], "None"});
      if (entries.back().has_ended()) seen(name, index).end_state = states[index];
    }
    return job;
  }

  Decision decided(bool force = false) const {
    const QueueSnapshot queue(entries);
    const Situation now(run, snapshot, queue);
    const Work work = decide_work(now, own, force);
    return {work, FolderChanges::decide(now, own, work, force)};
  }

  Started started() const {
    Started counts;
    decided().work.for_each_task([&counts](const Task& task) { ++counts[task.id.stage]; });
    return counts;
  }

  Json settings = {{"shard.shards_per_task", 1}, {"tokenize.shards_per_task", 1}};
  Run run{RunFolder("/nowhere"), {}, files_of(std::vector<uint64_t>(4, 300 * kMiB)), {}};
  Snapshot snapshot;
  Belongings own;
  std::vector<QueueEntry> entries;
};

TEST_CASE("only what is missing, damaged or needed starts") {
  Scenario folder;
  CHECK(folder.started() == Started{{"shard", 4}, {"train-tokenizer", 1}, {"tokenize", 4}, {"train-bert", 1}});
  folder.finish("train-bert");
  CHECK(folder.started().empty());
  folder.seen("shard", 2).sizes.assign(2, std::nullopt);
  CHECK(folder.started().empty());
  folder.seen("tokenize", 2).sizes[0] = 7;
  CHECK(folder.started() == Started{{"shard", 1}, {"tokenize", 1}});
}

TEST_CASE("a changed setting starts the first stage that uses it, and what follows") {
  Scenario folder;
  folder.finish("tokenize");
  folder.settings["tokenizer.min_frequency"] = 3;
  folder.replan();
  CHECK(folder.started() == Started{{"train-tokenizer", 1}, {"tokenize", 4}, {"train-bert", 1}});
  CHECK(folder.decided().work.stages[1].tasks_by_reason.contains("tokenizer.min_frequency changed from 10 to 3"));
}

TEST_CASE("a task that timed out starts again with twice the time, and the jobs after it are replaced") {
  Scenario folder;
  folder.submit("shard", {"RUNNING", "TIMEOUT", "PENDING", "RUNNING"});
  folder.submit("train-tokenizer", {"PENDING"});
  const Work work = folder.decided().work;
  CHECK(work.stages[0].tasks == std::vector<size_t>{1});
  CHECK(work.stages[0].resources.minutes == 2 * folder.run.graph.stages[0].resources.minutes);
  CHECK(work.stages[0].must_succeed == std::vector<std::string>{"1_0", "1_2", "1_3"});
  CHECK(work.obsolete_jobs == std::vector<std::string>{"2"});
}

TEST_CASE("a running job with other settings is waited for, unless it is another folder's") {
  Scenario folder;
  Job& job = folder.submit("shard", {"RUNNING", "PENDING", "PENDING", "PENDING"});
  CHECK_FALSE(folder.started().contains("shard"));
  folder.settings["seed"] = 1;
  folder.replan();
  CHECK_THROWS_WITH(folder.decided(), ContainsSubstring("still running"));
  job.is_elsewhere = true;
  CHECK(folder.started().at("shard") == 4);
  CHECK(folder.decided().work.obsolete_jobs.empty());
}

TEST_CASE("a planned name does not make a file ours") {
  Scenario folder;
  folder.finish("shard");
  folder.own.names.stages["tokenizer.json"] = "train-tokenizer";
  folder.own.present.insert("tokenizer.json");
  CHECK_THROWS_WITH(folder.decided(/*force=*/true), ContainsSubstring("did not write it"));
  folder.settings["tokenizer.type"] = "sentencepiece-bpe";
  folder.replan();
  CHECK(folder.decided().changes.discarded.empty());
  folder.own.receipts["tokenizer.json"] = {{1, 2, "sum"}};
  CHECK(folder.decided().changes.discarded.contains("tokenizer.json"));
}

TEST_CASE("a trained model is replaced only by force, with or without its checkpoints") {
  Scenario folder;
  folder.finish("train-bert");
  const Fingerprint trained = folder.seen("train-bert", 0).record->fingerprint;
  folder.seen("train-bert", 0).sizes[0].reset();
  CHECK_THROWS_WITH(folder.decided(), ContainsSubstring("model/hf"));
  folder.snapshot.stages.back().checkpoints = {{"", 1, trained.digest(), trained.settings}};
  CHECK(folder.started() == Started{{"train-bert", 1}});
  folder.settings["train.learning_rate"] = 1;
  folder.replan();
  CHECK_THROWS_WITH(folder.decided(), ContainsSubstring("model/checkpoints"));
  CHECK(folder.decided(/*force=*/true).work.stages_to_start() == 1);
}

}  // namespace
}  // namespace corpusmill
