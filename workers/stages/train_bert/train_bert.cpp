#include "stages/train_bert/train_bert.h"

#include <malloc.h>

#include "trainer/output/export.h"
#include "trainer/trainer.h"
#include "base/folder_lock.h"
#include "contract/trainer_build.h"

namespace corpusmill {
namespace {

void require_known_task(const Task& task) {
  if (const int version = task.options.value("task_version", 1); version > kTrainingTaskVersion) {
    throw Error(Cause::usage,
                "this trainer knows tasks up to version {}, and a newer corpusmill wrote one of {}. Build "
                "it again from that corpusmill's source. {}",
                kTrainingTaskVersion, version, kHowToBuildTrainer);
  }
}

std::optional<Error> train_on_device(Worker& worker, const Ranks& ranks, Checkpoints* checkpoints) {
  // Each step frees and allocates the same large tensors. Keeping their pages saves the kernel clearing them each time.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  at::set_num_threads(static_cast<int>(worker.threads()));
  try {
    return run_training_steps(worker, ranks, checkpoints);
  } catch (const c10::OutOfMemoryError& error) {
    throw Error(Cause::usage, "the GPU is out of memory; lower train.micro_batch. {}", error.what_without_backtrace());
  } catch (const c10::Error& error) {
    throw Error(Cause::error, "{}", error.what_without_backtrace());
  }
}

}  // namespace

void train_bert(Worker& worker, Ranks& ranks) {
  require_known_task(worker.task());
  ranks.connect(worker.folder().state());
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
