#include "trainer/output/checkpoints.h"

#include <ranges>

#include "base/log.h"
#include "contract/claims.h"

namespace corpusmill {

std::optional<fs::path> find_damage(const CheckpointFolder& checkpoint) {
  if (checkpoint.checksums.empty()) return checkpoint.path / CheckpointFolder::kState;
  for (const auto& [name, checksum] : checkpoint.checksums) {
    if (fs::path path = checkpoint.path / name; !fs::exists(path) || checksum_of_file(path) != checksum) return path;
  }
  return std::nullopt;
}

Checkpoints::Checkpoints(RunFolder run, const TrainBert& task, Fingerprint fingerprint, MetricsLog metrics)
    : run_(std::move(run)),
      task_(task),
      fingerprint_(std::move(fingerprint)),
      metrics_(std::move(metrics)),
      folder_(run_.root() / TrainBert::kCheckpointsFolder) {
  make_directories(folder_);
  for (const auto& entry : fs::directory_iterator(folder_)) {
    if (final_name_of(entry.path().filename().native()).value_or("").starts_with("step_")) fs::remove_all(entry.path());
  }
}

std::optional<CheckpointFolder> Checkpoints::restore() {
  std::vector<CheckpointFolder> found = CheckpointFolder::list(folder_);
  std::erase_if(found, [this](const CheckpointFolder& checkpoint) {
    if (checkpoint.is_from(fingerprint_, blank_task<TrainBert>())) return false;
    if (!task_.may_replace_checkpoints) {
      throw Error(Cause::usage, "{} was trained on other data or settings. Resubmit with --force to replace it",
                  checkpoint.path.string());
    }
    checkpoint.remove(run_);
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
  const fs::path target = last();
  const fs::path draft = temporary_name(target);
  const std::string& tokenizer = task_.tokenizer.file;
  std::vector<WrittenFile> files = write_tensors(draft);
  files.push_back(write_file(draft / CheckpointFolder::kMetrics, metrics_.text()));
  // Weights are of no use without it, and the run's own may be replaced.
  files.push_back(write_file(draft / tokenizer, read_file(run_.root() / tokenizer)));
  Json checksums;
  for (const WrittenFile& file : files) checksums[file.path.filename()] = file.checksum;
  // The model's card needs every setting.
  Fingerprint whole = fingerprint_;
  whole.settings = blank_task<TrainBert>().settings;
  whole.settings.update(fingerprint_.settings);
  state.update(
      {{"step", step}, {"fingerprint", whole.digest()}, {"settings", whole.settings}, {"checksums", checksums}});
  write_state(draft / CheckpointFolder::kState, std::move(state));
  sync_directory(draft);
  if (const auto damaged = CheckpointFolder::read(target)) damaged->remove(run_);
  if (fs::exists(target)) {
    // The user keeps files of their own in a checkpoint that is being repaired. The state comes last.
    files.push_back(describe_file(draft / CheckpointFolder::kState));
    for (const WrittenFile& file : files) {
      const fs::path path = target / file.path.filename();
      discard_output(run_, path.lexically_relative(run_.root()), std::array{Receipt{.checksum = file.checksum}});
      fs::rename(file.path, path);
    }
    fs::remove(draft);
  } else {
    fs::rename(draft, target);
  }
  sync_directory(folder_);

  // Any later ones are damaged, and must not count as kept.
  std::vector<CheckpointFolder> older = CheckpointFolder::list(folder_);
  std::erase_if(older, [step](const CheckpointFolder& checkpoint) { return checkpoint.step > step; });
  for (const CheckpointFolder& old : older | std::views::reverse | std::views::drop(task_.options.keep_checkpoints)) {
    old.remove(run_);
  }
}

std::vector<WrittenFile> Checkpoints::finish() const {
  std::vector<WrittenFile> files = metrics_.finish();
  files.push_back(describe_file(last() / CheckpointFolder::kState));
  const CheckpointFolder checkpoint = CheckpointFolder::read(last()).value();
  for (const auto& [name, checksum] : checkpoint.checksums) files.push_back(describe_file(last() / name));
  return files;
}

}  // namespace corpusmill
