#include "settings/schema.h"

namespace corpusmill {

std::vector<SettingSpec> training_specs() {
  return {
      {"model.name", "base", "`tiny`, `xs`, `small`, `base`, `large` or a file; it sets `model.*` and `train.*`"},
      {"model.num_hidden_layers", 12, "Layers", 1, 1024},
      {"model.hidden_size", 768, "Width", 1, 65536},
      {"model.num_attention_heads", 12, "Heads; they must divide the width", 1, 1024},
      {"model.intermediate_size", 2560, "Width of the feed-forward block", 1, 262144},
      {"model.hidden_dropout_prob", 0.0, "Dropout", 0, 0.99},
      {"model.attention_probs_dropout_prob", 0.0, "Dropout in attention", 0, 0.99},
      {"model.layer_norm_eps", 1e-5, "Layer normalization's epsilon", 1e-20, 1},
      {"model.position_bucket_size", 32, "Relative position buckets on each side", 4, 128},
      {"model.max_position_embeddings", 512, "The distance at which the last bucket is reached", 128, 65536},
      {"train.max_steps", 31250, "Updates; every schedule scales with it", 1, 1e9},
      {"train.global_batch", 32768, "Sequences per update at the first length; it halves as the length doubles", 1,
       1e7},
      {"train.micro_batch", 0,
       "Sequences per pass and rank at the first length; 0 is as many as fit a GPU, up to 256, and 16 on CPUs", 0, 1e7},
      {"train.sequence_length", 128, "The first length; it doubles at 70% and again at 90% of the steps", 8, 4096},
      {"train.grow_sequences", true, "Whether the length doubles"},
      choice("train.optimizer", {"lamb", "adamw"}, "The optimizer"),
      {"train.learning_rate", 0.01, "The peak rate", 0, 1e30},
      {"train.warmup_fraction", 0.016, "The share of the steps for warming up, and for cooling down", 0, 0.5},
      {"train.weight_decay", 0.1, "For the layers' matrices", 0, 10},
      {"train.max_gradient_norm", 2.0, "Gradients are scaled down to this norm", 1e-6},
      {"train.window_tokens", 134217728, "Tokens held in memory and shuffled together", 1024, 1e12},
      {"train.log_every", 1, "Steps between lines of `metrics.jsonl`", 1},
      {"train.checkpoint_every", 0, "Steps between checkpoints, each with validation; 0 is a tenth of the run"},
      {"train.keep_checkpoints", 10, "Older checkpoints are deleted", 1},
      {"train.validation_sequences", 0, "Validate on at most this many sequences; 0 is all"},
      choice("train.device", {"auto", "cpu", "gpu"}, "`auto` is a GPU if one was asked for or, for one rank, is found"),
      choice("train.kernels", {"auto", "plain", "fused"},
             "`fused` is our kernels and `plain` PyTorch's; `auto` is `fused` unless they fail a trial on the GPU"),
      {"train.ranks_per_node", 1, "Ranks on each node without GPUs; with them, each GPU has one", 1, 4096},
      {"train.bucket_mb", 25.0, "Gradients are summed between ranks in buckets of at least this size", 0, 1e6},
      {"train.mpi", "pmi2", "The `srun --mpi` type for a trainer with MPI; empty is the cluster's default"},
      {"train.srun_options", Json::array(), "More options for the training job's `srun`"},
      choice("train.warning_signal", {"USR1", "USR2"}, "Slurm's warning of the time limit: `USR1` or `USR2`"),
      {"train.warning_seconds", 300, "How long before the limit to save and requeue, at most half of it; 0 is never", 0,
       65535},
  };
}

}  // namespace corpusmill
