#include "commands/launch.h"
#include "commands/verbs.h"

namespace corpusmill {
namespace {

int resubmit(const Arguments& arguments) {
  const RunFolder top(arguments.folder());
  const SettingsLayer changes = arguments.settings();
  StoredSettings stored = StoredSettings::require(top);
  if (!stored.languages.empty() &&
      (changes.values().contains("input.paths") || changes.values().contains("language"))) {
    throw Error(
        Cause::usage,
        "to change the input or languages of several runs, use `corpusmill run`, or resubmit one language's folder");
  }
  stored.settings.apply(changes);
  std::vector<Target> targets = stored_targets(top);
  for (Target& target : targets) target.settings.apply(changes);
  return launch(top, stored, targets, arguments);
}

}  // namespace

Verb resubmit_verb() {
  std::vector<Flag> flags = launch_flags();
  flags.push_back({"follow-up", "", "What the follow-up job runs: start only what waits for room or has retries left"});
  return {"resubmit",
          "DIR",
          "Start what failed, is missing, damaged or stale, with the run's stored settings",
          "corpusmill resubmit runs/nn --set resources.tokenize.time=8:00:00",
          flags,
          resubmit};
}

}  // namespace corpusmill
