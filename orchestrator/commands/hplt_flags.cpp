#include "commands/hplt_flags.h"

#include <algorithm>
#include <array>

#include "base/strings.h"

namespace corpusmill {
namespace {

struct HpltAdvice {
  std::string_view flags;  ///< with spaces between
  std::string_view advice;
};

constexpr auto kHpltAdvice = std::to_array<HpltAdvice>({
    // The planners.
    {"wds-best", "Use --pattern '{9,10}_*'"},
    {"first-file-only", "Name that file with --input, or choose it with --pattern"},
    {"max-n-jobs", "Use --set site.max_queued_jobs=N"},
    {"run-sharding-only", "Use --until shard"},
    {"skip-sharding", "Use `corpusmill resubmit DIR`, which keeps the shards that are done"},
    {"run-training", "Training runs unless --until stops before it. To go on, use resubmit with --until train-bert"},
    {"do-calculate-train-tok-stats do-calculate-stats", "Leave it out: tokenizer_stats.txt is always written"},
    // Sharding, and training and applying the tokenizer.
    {"input-files", "Use --input, which takes several files"},
    {"output-files", "Use --output for the folder; the shards get HPLT's names"},
    {"create-validation", "Leave it out: the validation set is always written, and --validation-documents sizes it"},
    {"docs-to-pick", "Use --max-documents, which counts over all files"},
    {"num-sampled-files", "Use --set tokenizer.sample_shards=N"},
    {"min-frequency", "Use --set tokenizer.min_frequency=N"},
    {"tokenizer-path", "Use --tokenizer"},
    // Training the model.
    {"name", "Use --output, which names the run's folder"},
    {"config-file", "Use --model FILE"},
    {"checkpoint-path", "Use `corpusmill resubmit DIR`, which goes on from the last checkpoint"},
    {"optimizer", "Use --set train.optimizer=NAME"},
    {"seq-length", "Use --set train.sequence_length=N"},
    {"learning-rate", "Use --set train.learning_rate=RATE"},
    {"warmup-proportion cooldown-proportion", "Use --set train.warmup_fraction=SHARE, which sets both ends"},
    {"weight-decay", "Use --set train.weight_decay=X"},
    {"max-gradient", "Use --set train.max_gradient_norm=X"},
    {"save-every validate-every additional-checkpoint-steps",
     "Use --set train.checkpoint_every=STEPS; each checkpoint is validated"},
    {"log-freq", "Use --set train.log_every=STEPS"},
    {"mask-p-start mask-p-end mask-random-p mask-keep-p short-p optimizer-eps optimizer-beta1 optimizer-beta2",
     "Leave it out: this value is fixed. `corpusmill settings` lists the train.* settings that can change"},
    {"mixed-precision no-mixed-precision",
     "Leave it out: the device decides the precision, and train.device chooses that"},
    // Exporting it.
    {"input-model-directory output-model-directory model-directory tokenizer-directory",
     "Use `corpusmill export`; the last checkpoint is exported to model/hf already"},
    {"all-checkpoints", "Use `corpusmill export` with --step, once for each checkpoint"},
});

}  // namespace

std::string advice_for_hplt_flag(std::string_view name) {
  for (const auto& [flags, advice] : kHpltAdvice) {
    if (std::ranges::count(split(flags, ' '), name) > 0) return std::string(advice);
  }
  return "";
}

}  // namespace corpusmill
