#include <fmt/ranges.h>

#include "commands/verbs.h"
#include "contract/checkpoint_folder.h"
#include "contract/train_bert.h"
#include "state/programs.h"
#include "state/run.h"
#include "system/installation.h"
#include "system/text.h"

namespace corpusmill {
namespace {

CheckpointFolder chosen_checkpoint(const Arguments& arguments) {
  const fs::path folder = arguments.folder();
  const std::vector<CheckpointFolder> kept = CheckpointFolder::list(folder / TrainBert::kCheckpointsFolder);
  if (kept.empty()) {
    const std::vector<std::string> languages = StoredSettings::require(RunFolder(folder)).languages;
    if (!languages.empty()) {
      throw Error(Cause::usage, "{} holds several runs. Name one, such as {}", folder.string(),
                  (folder / languages.front()).string());
    }
    throw Error(Cause::usage, "there is no checkpoint in {}. `corpusmill status` shows how far the run has come",
                (folder / TrainBert::kCheckpointsFolder).string());
  }
  const uint64_t step = arguments.number("step", kept.back().step, 1);
  std::vector<uint64_t> steps;
  for (const CheckpointFolder& checkpoint : kept) {
    if (checkpoint.step == step) return checkpoint;
    steps.push_back(checkpoint.step);
  }
  throw Error(Cause::usage, "--step: {} keeps no checkpoint of step {}, only of {}", folder.string(), step,
              fmt::join(steps, ", "));
}

/// Ours is preferred, since the site's may be for another kind of node, or need a container.
Json ask_trainer(const Arguments& arguments, const Json& question) {
  const auto stored = StoredSettings::read(RunFolder(arguments.folder()));
  const bool has_own = fs::exists(Trainer::of(Settings()).program);
  if (has_own || !stored || stored->settings.text("site.trainer").empty()) {
    return ask_worker(TrainBert::kTraits.program, question);
  }
  return ask_program(Trainer::of(stored->settings).program, question);
}

int export_model(const Arguments& arguments) {
  const CheckpointFolder checkpoint = chosen_checkpoint(arguments);
  const fs::path target = absolute_folder(
      arguments.value("output", arguments.folder() / "model" / ("hf_" + checkpoint.path.filename().string())));
  if (fs::exists(target) && !(fs::is_directory(target) && fs::is_empty(target))) {
    throw Error(Cause::usage, "{} exists, and an export replaces nothing. Remove it, or choose another --output",
                target.string());
  }
  ask_trainer(arguments, {{"checkpoint", checkpoint.path}, {"export_to", target}});
  fmt::println("{}", target.string());
  return 0;
}

int fill_mask(const Arguments& arguments) {
  const std::string format = arguments.format({"text", "json"});
  const std::string& text = arguments.positional()[1];
  if (!is_utf8(text)) throw Error(Cause::usage, "the text is not valid UTF-8");
  const uint64_t top = arguments.number("top", 5, 1);
  const fs::path checkpoint = chosen_checkpoint(arguments).path;
  const Json encoded = ask_worker("inspect", {{"checkpoint", checkpoint}, {"masked_text", text}});
  Json masks = ask_trainer(arguments, {{"checkpoint", checkpoint}, {"ids", encoded.at("ids")}, {"top", top}});
  for (Json& guesses : masks) {
    for (Json& guess : guesses) guess["token"] = encoded.at("tokens").at(guess.at("id").get<size_t>());
  }
  if (format == "json") {
    fmt::println("{}", to_text(masks, 2));
    return 0;
  }
  for (size_t mask = 0; mask < masks.size(); ++mask) {
    if (masks.size() > 1) fmt::println("{}mask {}", mask > 0 ? "\n" : "", mask + 1);
    for (const Json& guess : masks[mask]) {
      fmt::println("{:5.1f}%  {}", 100 * guess.at("probability").get<double>(), printable(to_text(guess.at("token"))));
    }
  }
  return 0;
}

}  // namespace

std::vector<Verb> model_verbs() {
  const Flag step{"step", "N", "The checkpoint to use; by default the newest"};
  return {{"export",
           "DIR",
           "Write a checkpoint as a folder that transformers loads",
           "corpusmill export runs/nn --step 3125",
           {step, {"output", "PATH", "A new folder; by default DIR/model/hf_step_<N>"}},
           export_model},
          {"fill-mask",
           "DIR TEXT",
           "Show what the trained model would put for each [MASK]",
           "corpusmill fill-mask runs/en \"Oslo is the capital of [MASK].\"",
           {step,
            {"top", "N", "How many guesses for each mask; by default 5"},
            {"format", "text|json", "How to print them"}},
           fill_mask}};
}

}  // namespace corpusmill
