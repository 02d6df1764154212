#include "recipes/planner.h"

#include "contract/command.h"
#include "inputs/hub_listings.h"
#include "recipes/recipes.h"
#include "settings/schema.h"
#include "system/text.h"

namespace corpusmill {
namespace {

/// Such a setting is a mistake, most often a missing --recipe. At its default, it merely has no effect.
SettingKeys refuse_other_recipes_settings(const Settings& settings, const Recipe& chosen) {
  SettingKeys theirs;
  for (const SettingSpec& spec : schema()) {
    const auto is_marked = [&spec](const Recipe& recipe) {
      return std::ranges::any_of(recipe.marks, [&spec](std::string_view start) { return spec.key.starts_with(start); });
    };
    const auto owner = std::ranges::find_if(kRecipes, is_marked);
    if (owner == kRecipes.end() || is_marked(chosen)) continue;
    if (settings.values().at(spec.key) != spec.fallback) {
      throw Error(Cause::usage, "the {} recipe has no use for {}. Leave it out, or choose another, such as --recipe {}",
                  chosen.format, spec.key, owner->format);
    }
    theirs.insert(spec.key);
  }
  return theirs;
}

/// Only --prefix can give an output the name of another, or of something else that a run keeps.
void refuse_colliding_names(const Graph& graph, const Survey& survey) {
  std::map<std::string, bool> is_folder = {{"logs", false}, {"downloads", false}, {"report.html", false}};
  for (const GivenFile& given : survey.given_files()) is_folder[given.name] = false;
  std::string_view last_folder;
  for (const Stage& stage : graph.stages) {
    for (const Task& task : stage.tasks) {
      for (const std::string_view output : task.outputs) {
        const size_t slash = output.find('/');
        if (slash != std::string::npos && output.substr(0, slash) == last_folder) continue;
        if (slash != std::string::npos) last_folder = output.substr(0, slash);
        const auto [known, is_new] = is_folder.emplace(output.substr(0, slash), slash != std::string::npos);
        if (is_new || (known->second && slash != std::string::npos)) continue;
        throw Error(Cause::usage, "the run already uses the name {}. Choose another --prefix", known->first);
      }
    }
  }
}

void stop_after(const std::string& last, Graph& graph) {
  size_t count = graph.position_of(last, "--until") + 1;
  if (count < graph.stages.size() && graph.stages[count].traits->completes_previous) ++count;
  for (size_t i = count; i < graph.stages.size(); ++i) graph.later_stages.push_back(graph.stages[i].name);
  graph.stages.resize(count);
}

void add_users_command(Plan& plan) {
  auto command = plan.chosen<RunCommand>();
  if (command.line.empty()) return;
  command.language = plan.settings().text("language");
  for (const Stage& earlier : plan.graph().stages) {
    for (const Task& producer : earlier.tasks) {
      for (const std::string& output : producer.outputs) {
        // A stream's manifest stands for its chunks, which the plan cannot name.
        if (!plan.graph().is_intermediate(output) || !earlier.reserved_prefix.empty()) {
          command.inputs.push_back({output, producer.id});
        }
      }
    }
  }
  plan.add_single_task(command);
}

void use_dataset_choices(Plan& plan) {
  const bool chooses_on_hub = chooses_hub_split(plan.settings());
  if (chooses_on_hub) plan.use("input.hf_config");
  // The listing that stands in for absent input does not say how it was chosen.
  const Survey& survey = plan.survey();
  if (chooses_on_hub || survey.input.has_splits || !survey.input_problem.empty()) plan.use("input.hf_split");
}

}  // namespace

bool stops_at_download(const Settings& settings) { return settings.text("until") == kDownloadStage; }

Graph plan_download(const Settings& settings) {
  Graph graph;
  for (const SettingSpec& spec : schema()) graph.used_settings.insert(spec.key);
  if (chooses_hub_split(settings)) return graph;
  graph.used_settings.erase("input.hf_config");
  if (std::ranges::all_of(settings.list("input.paths"), is_remote)) graph.used_settings.erase("input.hf_split");
  return graph;
}

Graph plan_graph(const Settings& settings, const Survey& survey) {
  const Recipe& recipe = *std::ranges::find(kRecipes, settings.text("output.format"), &Recipe::format);
  const SettingKeys other_recipes = refuse_other_recipes_settings(settings, recipe);
  Plan whole(settings, survey);
  recipe.plan(whole);
  use_dataset_choices(whole);
  Graph& graph = whole.graph();
  refuse_colliding_names(graph, survey);
  if (const std::string until = settings.text("until"); !until.empty()) stop_after(until, graph);
  for (const Stage& stage : graph.stages) {
    if (!stage.consumed_folder.empty()) graph.intermediate_folders.push_back(stage.consumed_folder);
  }
  add_users_command(whole);
  for (const std::string& key : other_recipes) graph.used_settings.erase(key);
  return std::move(graph);
}

}  // namespace corpusmill
