#include "bert/checkpoints.h"

#include <ranges>

#include "bert/safetensors.h"

namespace corpusmill {
namespace {

bool is_whole(const CheckpointFolder& checkpoint) {
  const auto files = checkpoint.contents();
  return !files.empty() && std::ranges::all_of(files, [&](const auto& file) {
    return fs::exists(checkpoint.path / file.first) && checksum_of_file(checkpoint.path / file.first) == file.second;
  });
}

}  // namespace

Checkpoints::Checkpoints(Worker& worker, const LtgBert& model, const Optimizer& optimizer)
    : worker_(worker),
      model_(model),
      optimizer_(optimizer),
      metrics_(worker.outputs("metrics").front()),
      folder_(metrics_.parent_path() / "checkpoints") {
  make_directories(folder_);
  for (const auto& entry : fs::directory_iterator(folder_)) {
    if (final_name_of(entry.path().filename().native()).value_or("").starts_with("step_")) fs::remove_all(entry.path());
  }
}

uint64_t Checkpoints::restore() {
  std::vector<CheckpointFolder> found = CheckpointFolder::list(folder_);
  std::erase_if(found, [this](const CheckpointFolder& checkpoint) {
    if (checkpoint.fingerprint == worker_.fingerprint().digest()) return false;
    if (!worker_.option<bool>("force")) {
      throw Error(Cause::usage, "{} was trained on other data or settings. Resubmit with --force to replace it",
                  checkpoint.path.string());
    }
    checkpoint.remove();
    return true;
  });
  for (const CheckpointFolder& checkpoint : found | std::views::reverse) {
    if (!is_whole(checkpoint)) {
      log("warning: {} is damaged; going back to the checkpoint before it", checkpoint.path.string());
      continue;
    }
    const Parameters& parameters = model_.parameters();
    copy_tensors(read_safetensors(checkpoint.path / CheckpointFolder::kWeights), parameters.named(parameters.weights()),
                 checkpoint.path);
    copy_tensors(read_safetensors(checkpoint.path / CheckpointFolder::kOptimizer), optimizer_.state(), checkpoint.path);
    write_file(metrics_, read_file(checkpoint.path / CheckpointFolder::kMetrics));
    log("resuming from {}", checkpoint.path.string());
    return checkpoint.step;
  }
  write_file(metrics_, "");
  return 0;
}

void Checkpoints::save(uint64_t step) {
  const CheckpointFolder target{folder_ / CheckpointFolder::name_for(step), step, worker_.fingerprint().digest()};
  const fs::path draft = temporary_name(target.path);
  const Parameters& parameters = model_.parameters();
  const auto tokenizer = worker_.option<std::string>("tokenizer.file");
  Json checksums;
  for (const WrittenFile& file :
       {write_safetensors(draft / CheckpointFolder::kWeights, parameters.named(parameters.weights())),
        write_safetensors(draft / CheckpointFolder::kOptimizer, optimizer_.state()),
        write_file(draft / CheckpointFolder::kMetrics, read_file(metrics_)),
        // Weights are of no use without it, and the run's own may be replaced.
        write_file(draft / tokenizer, read_file(worker_.folder().root() / tokenizer))}) {
    checksums[file.path.filename()] = file.checksum;
  }
  write_state(draft / CheckpointFolder::kState, {{"step", step},
                                                 {"fingerprint", target.fingerprint},
                                                 {"config", model_.config()},
                                                 {"settings", worker_.task().settings},
                                                 {"checksums", checksums}});
  sync_directory(draft);
  target.remove();
  if (fs::exists(target.path)) {
    // The user keeps files of their own in a checkpoint that is being repaired.
    for (const auto& [name, checksum] : checksums.items()) fs::rename(draft / name, target.path / name);
    fs::rename(draft / CheckpointFolder::kState, target.path / CheckpointFolder::kState);
    fs::remove(draft);
  } else {
    fs::rename(draft, target.path);
  }
  sync_directory(folder_);

  // Any later ones are damaged, and must not count as kept.
  std::vector<CheckpointFolder> older = CheckpointFolder::list(folder_);
  std::erase_if(older, [step](const CheckpointFolder& checkpoint) { return checkpoint.step > step; });
  for (const CheckpointFolder& old :
       older | std::views::reverse | std::views::drop(worker_.option<int64_t>("train.keep_checkpoints")))
    old.remove();
}

void Checkpoints::record() const {
  const auto add = [this](const fs::path& path) {
    const std::string checksum = checksum_of_file(path);
    worker_.add_output({path, fs::file_size(path), checksum, checksum});
  };
  add(metrics_);
  const CheckpointFolder last = CheckpointFolder::list(folder_).back();
  add(last.path / CheckpointFolder::kState);
  for (const auto& [name, checksum] : last.contents()) add(last.path / name);
}

}  // namespace corpusmill
