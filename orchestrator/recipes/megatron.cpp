#include "recipes/recipes.h"
#include "plan/tokens.h"

namespace corpusmill {

void plan_megatron(GraphBuilder& builder) {
  const Settings& settings = builder.settings();
  require_tokenizer(builder, settings.flag("megatron.append_eod"), "leave out --append-eod");
  std::vector<Input> parts;
  for (Task& task : add_tokenizing(builder, "megatron").tasks) {
    task.settings.update(settings.pick({"megatron."}));
    for (const char* extension : {"bin", "idx"}) parts.push_back(GraphBuilder::add_part(task, "tokens", extension));
  }
  std::string field = settings.text("input.text_field");
  std::ranges::replace(field, '/', '_');
  const std::string name = fmt::format("{}_{}_document", builder.prefix("corpus"), field.empty() ? "text" : field);
  Task& task = GraphBuilder::add_task(builder.add_stage("merge", "merge"), "megatron");
  task.inputs = std::move(parts);
  task.outputs = {name + ".bin", name + ".idx"};
}

}  // namespace corpusmill
