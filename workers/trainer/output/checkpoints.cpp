#include "trainer/output/checkpoints.h"

#include <ranges>

namespace corpusmill {

std::optional<fs::path> find_damage(const CheckpointFolder& checkpoint) {
  const auto files = checkpoint.contents();
  if (files.empty()) return checkpoint.path / CheckpointFolder::kState;
  for (const auto& [name, checksum] : files) {
    if (fs::path path = checkpoint.path / name; !fs::exists(path) || checksum_of_file(path) != checksum) return path;
  }
  return std::nullopt;
}

Checkpoints::Checkpoints(Worker& worker)
    : worker_(worker),
      fingerprint_(worker.fingerprint().digest()),
      metrics_(worker),
      folder_(worker.outputs("metrics").front().parent_path() / "checkpoints") {
  make_directories(folder_);
  for (const auto& entry : fs::directory_iterator(folder_)) {
    if (final_name_of(entry.path().filename().native()).value_or("").starts_with("step_")) fs::remove_all(entry.path());
  }
}

std::optional<CheckpointFolder> Checkpoints::restore() {
  std::vector<CheckpointFolder> found = CheckpointFolder::list(folder_);
  std::erase_if(found, [this](const CheckpointFolder& checkpoint) {
    if (checkpoint.fingerprint == fingerprint_) return false;
    if (!worker_.option<bool>("force")) {
      throw Error(Cause::usage, "{} was trained on other data or settings. Resubmit with --force to replace it",
                  checkpoint.path.string());
    }
    checkpoint.remove();
    return true;
  });
  for (const CheckpointFolder& checkpoint : found | std::views::reverse) {
    if (find_damage(checkpoint)) {
      log("warning: {} is damaged; going back to the checkpoint before it", checkpoint.path.string());
      continue;
    }
    metrics_.rewind(read_file(checkpoint.path / CheckpointFolder::kMetrics));
    log("resuming from {}", checkpoint.path.string());
    step_ = checkpoint.step;
    return checkpoint;
  }
  metrics_.rewind("");
  return std::nullopt;
}

void Checkpoints::save(uint64_t step, Json state,
                       const std::function<std::vector<WrittenFile>(const fs::path&)>& write_tensors) {
  step_ = step;
  const CheckpointFolder target = last();
  const fs::path draft = temporary_name(target.path);
  const auto tokenizer = worker_.option<std::string>("tokenizer.file");
  std::vector<WrittenFile> files = write_tensors(draft);
  files.push_back(write_file(draft / CheckpointFolder::kMetrics, metrics_.text()));
  // Weights are of no use without it, and the run's own may be replaced.
  files.push_back(write_file(draft / tokenizer, read_file(worker_.folder().root() / tokenizer)));
  Json checksums;
  for (const WrittenFile& file : files) checksums[file.path.filename()] = file.checksum;
  state.update(
      {{"step", step}, {"fingerprint", fingerprint_}, {"settings", worker_.task().settings}, {"checksums", checksums}});
  write_state(draft / CheckpointFolder::kState, std::move(state));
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
       older | std::views::reverse | std::views::drop(worker_.option<int64_t>("train.keep_checkpoints"))) {
    old.remove();
  }
}

void Checkpoints::record() const {
  metrics_.record(worker_);
  worker_.add_output(describe_file(last().path / CheckpointFolder::kState));
  for (const auto& [name, checksum] : last().contents()) worker_.add_output(describe_file(last().path / name));
}

}  // namespace corpusmill
