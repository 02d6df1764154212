#include "plan/planner.h"

namespace corpusmill {
namespace {

void stop_after(const std::string& last, Graph& graph) {
  size_t count = graph.position_of(last, "--until") + 1;
  if (count < graph.stages.size() && graph.stages[count].name == "join-validation") ++count;
  for (size_t i = count; i < graph.stages.size(); ++i) graph.later_stages.push_back(graph.stages[i].name);
  graph.stages.resize(count);
}

/// The user's command depends on all that is left for it to read.
void add_command(const Settings& settings, Graph& graph) {
  Stage stage{"command", "command", Resources::of("command", settings)};
  Task& task = stage.add_task(settings.pick({"command", "language"}));
  for (const Stage& earlier : graph.stages) {
    for (const Task& producer : earlier.tasks) {
      for (const std::string& output : producer.outputs) {
        if (!graph.is_intermediate(output)) task.inputs.push_back({output, producer.id});
      }
    }
  }
  graph.stages.push_back(std::move(stage));
}

}  // namespace

Graph plan(const Settings& settings, const Facts& facts) {
  Graph graph = plan_bert(settings, facts);
  const std::string until = settings.text("until");
  if (!until.empty()) stop_after(until, graph);
  if (!settings.text("command").empty()) add_command(settings, graph);
  return graph;
}

}  // namespace corpusmill
