#include "bert/stage.h"

#include <malloc.h>

#include "bert/output/export.h"
#include "bert/trainer.h"
#include "task/folder_lock.h"
#include "task/host.h"
#include "task/strings.h"

namespace corpusmill {
namespace {

at::Device choose_device(const std::string& wanted, const Ranks& ranks) {
  // Ranks that chose for themselves could choose differently.
  if (wanted == "cpu" || (wanted == "auto" && (ranks.size() > 1 || !torch::cuda::is_available()))) return at::kCPU;
  // ROCm builds of LibTorch answer to the name CUDA too.
  if (!torch::cuda::is_available()) {
    throw Error(Cause::usage, "a GPU was asked for, but {}. See docs/training.md, or use --gpus 0",
                at::hasCUDA() ? "none is visible on " + host_name() : "this build's LibTorch is for CPUs only");
  }
  // Where Slurm shows each rank only its own GPU, that one is number 0.
  const auto visible = size_t{static_cast<uint8_t>(torch::cuda::device_count())};
  const bool may_be_bound = visible == 1 && std::getenv("SLURM_STEP_ID") != nullptr;
  if (!may_be_bound && ranks.rank_on_node() >= visible) {
    throw Error(Cause::usage, "{} has more ranks than its {} GPUs. Lower --gpus", host_name(), visible);
  }
  return {at::kCUDA, static_cast<c10::DeviceIndex>(ranks.rank_on_node() % visible)};
}

std::optional<Error> train_on_device(Worker& worker, const Ranks& ranks, Checkpoints* checkpoints) {
  // Each step frees and allocates the same large tensors. Keeping their pages saves the kernel clearing them each time.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  at::set_num_threads(static_cast<int>(worker.threads()));
  try {
    const at::Device device = choose_device(worker.option<std::string>("train.device"), ranks);
    const c10::DeviceGuard current(device);
    if (ranks.is_leader()) log("training on {} with {}", device.str(), count_of(ranks.size(), "rank"));
    return run_training_steps(worker, ranks, checkpoints, device);
  } catch (const c10::OutOfMemoryError& error) {
    throw Error(Cause::usage, "the GPU is out of memory; lower train.micro_batch. {}", error.what_without_backtrace());
  } catch (const c10::Error& error) {
    throw Error(Cause::error, "{}", error.what_without_backtrace());
  }
}

}  // namespace

void train_bert(Worker& worker, Ranks& ranks) {
  ranks.check();
  if (!ranks.is_leader()) {
    train_on_device(worker, ranks, nullptr);
    ranks.finish();
    return;
  }
  export_templates();
  // Unlike other stages, two copies of this one would not write the same bytes. A dead copy's lock must expire first.
  const FolderLock lock(worker.folder().state() / "training-lock", "training",
                        FolderLock::kLifetime + std::chrono::seconds(10));
  Checkpoints checkpoints(worker);
  const std::optional<Error> early_end = train_on_device(worker, ranks, &checkpoints);
  ranks.finish();
  if (early_end) throw Error(*early_end);
  checkpoints.record();
  const fs::path folder = worker.outputs("config.json").front().parent_path();
  for (const WrittenFile& file : export_model(SavedModel(checkpoints.last().path), folder)) worker.add_output(file);
}

}  // namespace corpusmill
