#include "recipes/planner.h"

#include "recipes/recipes.h"
#include "settings/schema.h"

namespace corpusmill {
namespace {

struct Recipe {
  std::string_view format;
  void (*plan)(GraphBuilder& builder);
  /// Settings, or starts of their names, that only the recipes which list them heed.
  std::vector<std::string_view> settings;
};

const std::vector<Recipe>& recipes() {
  static const std::vector<Recipe> kRecipes = {
      {"bert",
       plan_bert,
       {"model.name", "train.max_steps", "validation.", "text.lowercase", "tokenizer.vocabulary_size",
        "tokenizer.type"}},
      {"jsonl", plan_jsonl, {"jsonl.", "output.prefix"}},
      {"megatron", plan_megatron, {"megatron.", "output.prefix", "text.lowercase"}},
      {"packed", plan_packed, {"packed.", "output.prefix", "text.lowercase"}},
      {"llama2c", plan_llama2c, {"llama2c.", "output.prefix", "text.lowercase", "tokenizer.vocabulary_size"}},
      {"retro", plan_retro, {"retro.", "megatron.", "output.prefix", "text.lowercase"}},
  };
  return kRecipes;
}

/// A setting that would be ignored is a mistake, most often a missing --recipe.
void refuse_foreign_settings(const Settings& settings, const Recipe& chosen) {
  for (const SettingSpec& spec : schema()) {
    const auto heeds = [&spec](const Recipe& recipe) {
      return std::ranges::any_of(recipe.settings,
                                 [&spec](std::string_view start) { return spec.key.starts_with(start); });
    };
    if (settings.values().at(spec.key) == spec.fallback || heeds(chosen)) continue;
    if (const auto owner = std::ranges::find_if(recipes(), heeds); owner != recipes().end()) {
      throw Error(Cause::usage, "the {} recipe has no use for {}. Leave it out, or choose another, such as --recipe {}",
                  chosen.format, spec.key, owner->format);
    }
  }
}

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
        // A stream's manifest stands for its chunks, which the plan cannot name.
        if (!graph.is_intermediate(output) || !earlier.reserved_prefix.empty()) {
          task.inputs.push_back({output, producer.id});
        }
      }
    }
  }
  graph.stages.push_back(std::move(stage));
}

}  // namespace

Graph plan(const Settings& settings, const Survey& survey) {
  const Recipe& recipe = *std::ranges::find(recipes(), settings.text("output.format"), &Recipe::format);
  refuse_foreign_settings(settings, recipe);
  GraphBuilder builder(settings, survey);
  recipe.plan(builder);
  Graph graph = std::move(builder.graph());
  const std::string until = settings.text("until");
  if (!until.empty()) stop_after(until, graph);
  if (!settings.text("command").empty()) add_command(settings, graph);
  return graph;
}

}  // namespace corpusmill
