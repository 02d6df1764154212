#include "commands/verbs.h"
#include "settings/schema.h"
#include "state/run.h"

namespace corpusmill {
namespace {

int settings(const Arguments& arguments) {
  const Settings values = arguments.positional().empty()
                              ? Settings::resolve({})
                              : StoredSettings::require(RunFolder(arguments.folder())).settings;
  if (arguments.format({"text", "json"}) == "json") {
    fmt::println("{}", to_text(values.values(), 2));
    return 0;
  }
  for (const SettingSpec& spec : schema()) {
    fmt::println("{:<56} {}", fmt::format("{} = {}", spec.key, to_text(values.values().at(spec.key))), spec.help);
  }
  return 0;
}

}  // namespace

Verb settings_verb() {
  return {"settings",
          "[DIR]",
          "List every setting, with its default or its value in a run",
          "corpusmill settings runs/nn --format json > nn.json",
          {{"format", "text|json", "How to print them; JSON can be given to --config"}},
          settings};
}

}  // namespace corpusmill
