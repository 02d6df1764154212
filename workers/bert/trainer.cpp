#include "bert/trainer.h"

#include <malloc.h>

#include <csignal>
#include <future>

#include "bert/checkpoints.h"
#include "bert/data/training_data.h"
#include "task/folder_lock.h"
#include "tokenizer/task_tokenizer.h"

namespace corpusmill {
namespace {

volatile std::sig_atomic_t asked_to_stop = 0;

at::Device choose_device(const std::string& wanted) {
  if (wanted == "cpu") return at::kCPU;
  // ROCm builds of LibTorch answer to the name CUDA too.
  if (torch::cuda::is_available()) return {at::kCUDA, 0};
  if (wanted == "auto") return at::kCPU;
  throw Error(Cause::usage, "a GPU was asked for, but {}. See docs/training.md, or use --gpus 0",
              at::hasCUDA() ? "none is visible on " + host_name() : "this build's LibTorch is for CPUs only");
}

ModelConfig model_config(const Json& settings, size_t vocabulary_size) {
  constexpr std::string_view kPrefix = "model.";
  Json config = {{"vocab_size", vocabulary_size}};
  for (const auto& [key, value] : settings.items()) {
    if (key.starts_with(kPrefix)) config[key.substr(kPrefix.size())] = value;
  }
  return config.get<ModelConfig>();
}

struct Averages {
  double loss = 0;
  double accuracy = 0;
};

class Trainer {
 public:
  explicit Trainer(Worker& worker)
      : worker_(worker),
        seed_(worker.setting<uint64_t>("seed")),
        schedule_(worker.task().settings),
        maker_(*load_task_tokenizer(worker), worker.task().settings.value("tokenizer.roles", Json::object())),
        data_(worker.inputs("train_"), schedule_, maker_, seed_, worker.setting<uint64_t>("train.window_tokens")),
        validation_(validation_examples(worker.inputs("validation").front(), maker_, schedule_.length(0), seed_,
                                        worker.option<size_t>("train.validation_sequences"))),
        model_(model_config(worker.task().settings, maker_.vocabulary_size()), seed_,
               choose_device(worker.option<std::string>("train.device"))),
        optimizer_(model_.parameters(), worker.task().settings),
        checkpoints_(worker, model_, optimizer_) {}

  void train() {
    log("training on {}", model_.device().str());
    uint64_t saved = step_ = checkpoints_.restore();
    const auto build = [this](uint64_t step) {
      return std::async(std::launch::async, [this, step] {
        return step < schedule_.steps() ? data_.examples(step, 0, schedule_.batch(step)) : Examples{};
      });
    };
    for (std::future<Examples> next = build(step_); step_ < schedule_.steps() && asked_to_stop == 0;) {
      const Examples examples = next.get();
      next = build(step_ + 1);
      if (!take_step(examples) || !is_milestone()) continue;
      checkpoints_.save(step_);
      saved = step_;
    }
    if (step_ > saved) checkpoints_.save(step_);
    if (step_ < schedule_.steps()) {
      throw Error(Cause::cancelled, "stopped at step {} of {}; resubmit to go on from there", step_, schedule_.steps());
    }
    checkpoints_.record();
    worker_.add_count("steps", step_);
  }

 private:
  bool is_milestone() const {
    const auto every = worker_.option<uint64_t>("train.checkpoint_every");
    return step_ == schedule_.steps() || step_ % (every > 0 ? every : (schedule_.steps() + 9) / 10) == 0;
  }

  /// Scores the examples in micro-batches and, in training, adds up their gradients. Empty if a signal cut it short.
  std::optional<Averages> pass(const Examples& examples, bool training) {
    const at::AutoGradMode gradients(training);
    auto rows = worker_.option<size_t>("train.micro_batch");
    if (rows == 0) rows = model_.device().is_cuda() ? 256 : 16;
    rows = std::max<size_t>(rows * schedule_.length(0) / examples.length, 1);
    // Dividing by the whole batch's labels makes the result independent of how it is cut up.
    const auto labels = static_cast<double>(std::max<size_t>(examples.label_count(), 1));
    const Tensor sums = at::zeros({2}, at::TensorOptions(model_.device()).dtype(at::kDouble));
    for (size_t first = 0; first < examples.rows(); first += rows) {
      // The last validation must finish, since nothing would come back to it.
      if (asked_to_stop != 0 && step_ < schedule_.steps()) return std::nullopt;
      if (training) at::manual_seed(Random{seed_, step_, first}.next());
      const Score score = model_.score(
          MicroBatch::of(examples, first, std::min(first + rows, examples.rows()), model_.device()), training);
      if (training) (score.loss / labels).backward();
      sums[0].add_(score.loss.detach());
      sums[1].add_(score.correct);
    }
    return Averages{sums[0].item<double>() / labels, sums[1].item<double>() / labels};
  }

  /// Returns false, with the weights unchanged, if a signal cut it short.
  bool take_step(const Examples& examples) {
    const auto started = std::chrono::steady_clock::now();
    const std::optional<Averages> trained = pass(examples, /*training=*/true);
    if (!trained) return false;
    const Tensor gradient_norm = optimizer_.gradient_norm();
    const auto norm = gradient_norm.item<double>();
    if (!std::isfinite(trained->loss) || !std::isfinite(norm)) {
      throw Error(
          Cause::diverged,
          "the loss or its gradient is not finite at step {}; earlier checkpoints are kept. Lower train.learning_rate",
          step_ + 1);
    }
    const double rate = schedule_.learning_rate(step_);
    optimizer_.update(step_++, rate, gradient_norm);
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();

    Json line = {{"step", step_},
                 {"loss", trained->loss},
                 {"accuracy", trained->accuracy},
                 {"learning_rate", rate},
                 {"gradient_norm", norm},
                 {"sequence_length", examples.length},
                 {"tokens_per_second", std::round(static_cast<double>(examples.ids.size()) / seconds)}};
    const bool validates = step_ == 1 || is_milestone();
    if (validates) validate(line);
    if (validates || step_ % worker_.option<uint64_t>("train.log_every") == 0) {
      File::append(checkpoints_.metrics()).write(line.dump() + "\n");
    }
    worker_.report_progress(static_cast<double>(step_) / static_cast<double>(schedule_.steps()),
                            fmt::format("step {}/{}, loss {:.3f}", step_, schedule_.steps(), trained->loss));
    return true;
  }

  void validate(Json& line) {
    const std::optional<Averages> result =
        validation_.label_count() > 0 ? pass(validation_, /*training=*/false) : std::nullopt;
    if (!result) return;
    // The last update is checked by nothing else, and must not become a checkpoint.
    if (!std::isfinite(result->loss)) {
      throw Error(
          Cause::diverged,
          "the validation loss is not finite at step {}; earlier checkpoints are kept. Lower train.learning_rate",
          step_);
    }
    line.update({{"validation_loss", result->loss}, {"validation_accuracy", result->accuracy}});
    log("step {}: loss {:.3f}, validation loss {:.3f}", step_, line["loss"].get<double>(), result->loss);
  }

  Worker& worker_;
  const uint64_t seed_;
  const Schedule schedule_;
  const ExampleMaker maker_;
  TrainingData data_;
  const Examples validation_;
  LtgBert model_;
  Optimizer optimizer_;
  Checkpoints checkpoints_;
  uint64_t step_ = 0;
};

}  // namespace

void train_bert(Worker& worker) {
  // Unlike other stages, two copies of this one would not write the same bytes. A dead copy's lock must expire first.
  const FolderLock lock(worker.folder().state() / "training-lock", "training",
                        FolderLock::kLifetime + std::chrono::seconds(10));
  for (const int number : {SIGTERM, SIGINT}) std::signal(number, [](int) { asked_to_stop = 1; });
  // Each step frees and allocates the same large tensors. Keeping their pages saves the kernel clearing them each time.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  at::set_num_threads(static_cast<int>(worker.threads()));
  try {
    Trainer(worker).train();
  } catch (const c10::OutOfMemoryError& error) {
    throw Error(Cause::usage, "the GPU is out of memory; lower train.micro_batch. {}", error.what_without_backtrace());
  } catch (const c10::Error& error) {
    throw Error(Cause::error, "{}", error.what_without_backtrace());
  }
}

}  // namespace corpusmill
