#include "bert/trainer.h"

#include <future>

#include "bert/data/training_data.h"
#include "bert/model.h"
#include "bert/optimizer.h"
#include "bert/output/progress.h"
#include "bert/output/run_facts.h"
#include "bert/ranks/stop_request.h"
#include "bert/replicas.h"
#include "bert/safetensors.h"
#include "tokenizer/task_tokenizer.h"

namespace corpusmill {
namespace {

using Clock = std::chrono::steady_clock;

ModelConfig model_config(const Json& settings, size_t vocabulary_size) {
  constexpr std::string_view kPrefix = "model.";
  Json config = {{"vocab_size", vocabulary_size}};
  for (const auto& [key, value] : settings.items()) {
    if (key.starts_with(kPrefix)) config[key.substr(kPrefix.size())] = value;
  }
  return config.get<ModelConfig>();
}

/// Over all ranks.
struct Averages {
  double loss = 0;
  double accuracy = 0;
  double labels = 0;
};

/// This rank's share of a step, and where the data stand after it.
struct StepBatch {
  Examples examples;
  std::vector<uint64_t> position;
};

/// Every rank makes the same decisions, from sums over all of them. Only the leader writes.
class Trainer {
 public:
  Trainer(Worker& worker, const Ranks& ranks, Checkpoints* checkpoints, at::Device device)
      : worker_(worker),
        ranks_(ranks),
        checkpoints_(checkpoints),
        seed_(worker.setting<uint64_t>("seed")),
        schedule_(worker.task().settings),
        maker_(*load_task_tokenizer(worker), worker.task().settings.value("tokenizer.roles", Json::object())),
        data_(token_shards(worker, "train_"), schedule_, maker_, seed_,
              worker.setting<uint64_t>("train.window_tokens")),
        validation_(validation_examples(token_shards(worker, "validation").front(), maker_, schedule_.length(0), seed_,
                                        worker.option<size_t>("train.validation_sequences"), ranks.rank(),
                                        ranks.size())),
        model_(model_config(worker.task().settings, maker_.vocabulary_size()), seed_, device),
        optimizer_(model_.parameters(), worker.task().settings),
        replicas_(model_.parameters(), ranks, worker.option<double>("train.bucket_mb")) {}

  std::optional<Error> train() {
    restore();
    for (std::future<StepBatch> next = build(step_); step_ < schedule_.steps() && !stop_ && !diverged_;) {
      const Clock::time_point started = Clock::now();
      StepBatch batch = next.get();
      next = build(step_ + 1);
      if (take_step(std::move(batch), started) && is_milestone()) save();
    }
    if (step_ > saved_step_ && !diverged_) save();
    if (diverged_) {
      return Error(Cause::diverged,
                   "{}; earlier checkpoints are kept. A lower train.learning_rate starts again from step 0, so export "
                   "one before --force",
                   *diverged_);
    }
    if (step_ < schedule_.steps()) return explain_stop();
    worker_.add_count("steps", step_);
    worker_.add_count("ranks", ranks_.size());
    if (ranks_.uses_mpi()) worker_.add_count("overlapped_buckets", replicas_.overlapped_buckets());
    return std::nullopt;
  }

 private:
  bool is_milestone() const {
    const auto every = worker_.option<uint64_t>("train.checkpoint_every");
    return step_ == schedule_.steps() || step_ % (every > 0 ? every : (schedule_.steps() + 9) / 10) == 0;
  }

  uint32_t first_example(uint64_t step, size_t rank) const {
    return static_cast<uint32_t>(rank * schedule_.batch(step) / ranks_.size());
  }

  std::future<StepBatch> build(uint64_t step) {
    return std::async(std::launch::async, [this, step] {
      if (step >= schedule_.steps()) return StepBatch{};
      return StepBatch{data_.examples(step, first_example(step, ranks_.rank()), first_example(step, ranks_.rank() + 1)),
                       data_.position()};
    });
  }

  /// Sums `values` over the ranks, and learns on the way whether any of them was asked to stop.
  std::vector<double> sum(std::vector<double> values) {
    const StopRequest own = StopRequest::received();
    values.insert(values.end(), {own.terminated ? 1.0 : 0.0, own.warned ? 1.0 : 0.0});
    ranks_.sum(values);
    stop_ = {.terminated = values[values.size() - 2] > 0, .warned = values.back() > 0};
    return values;
  }

  /// Scores the examples in micro-batches and, in training, adds up all ranks' gradients. Empty if it was cut short.
  std::optional<Averages> pass(const Examples& examples, bool training) {
    const at::AutoGradMode gradients(training);
    // The last validation must finish, since nothing would come back to it.
    const bool may_stop = step_ < schedule_.steps();
    // Dividing by the whole batch's labels makes the result independent of how it is cut up.
    const double labels = sum({static_cast<double>(examples.label_count())}).front();
    const double divisor = std::max(labels, 1.0);
    if (stop_ && may_stop) return std::nullopt;

    auto rows = worker_.option<size_t>("train.micro_batch");
    if (rows == 0) rows = model_.device().is_cuda() ? 256 : 16;
    rows = std::max<size_t>(rows * schedule_.length(0) / examples.length, 1);
    const Tensor own = at::zeros({2}, at::TensorOptions(model_.device()).dtype(at::kDouble));
    size_t first = 0;
    for (; first < examples.rows() && !(may_stop && StopRequest::received()); first += rows) {
      const size_t end = std::min(first + rows, examples.rows());
      const uint64_t dropout_seed = Random{seed_, step_, first_example(step_, ranks_.rank()) + first}.next();
      const Score score = model_.score(MicroBatch::of(examples, first, end, model_.device()),
                                       training ? std::optional(dropout_seed) : std::nullopt);
      if (training && end == examples.rows()) replicas_.expect_last_pass();
      if (training) (score.loss / divisor).backward();
      own[0].add_(score.loss.detach());
      own[1].add_(score.correct);
    }
    if (training) replicas_.sum_gradients();
    const std::vector<double> totals =
        sum({own[0].item<double>(), own[1].item<double>(), first < examples.rows() ? 1.0 : 0.0});
    if (totals[2] > 0) return std::nullopt;
    return Averages{totals[0] / divisor, totals[1] / divisor, labels};
  }

  /// Returns whether it made an update that is fit to keep.
  bool take_step(StepBatch batch, Clock::time_point started) {
    const std::optional<Averages> trained = pass(batch.examples, /*training=*/true);
    if (!trained) return false;
    const double norm = optimizer_.gradient_norm();
    if (!std::isfinite(trained->loss) || !std::isfinite(norm)) {
      diverged_ = fmt::format("the loss or its gradient is not finite at step {}", step_ + 1);
      return false;
    }
    const double rate = schedule_.learning_rate(step_);
    const double positions = static_cast<double>(schedule_.batch(step_)) * batch.examples.length;
    optimizer_.update(step_++, rate, norm);
    position_ = std::move(batch.position);
    const double seconds = std::chrono::duration<double>(Clock::now() - started).count();
    seconds_ += seconds;
    // The first step of a job also loads data and warms up, so the estimate soon forgets it.
    pace_ += (seconds - pace_) / static_cast<double>(std::clamp<uint64_t>(step_ - first_step_, 2, 101) - 1);

    Json line = {{"step", step_},
                 {"loss", trained->loss},
                 {"accuracy", trained->accuracy},
                 {"learning_rate", rate},
                 {"gradient_norm", norm},
                 {"sequence_length", batch.examples.length},
                 {"tokens_per_second", std::round(positions / seconds)},
                 {"seconds", std::round(seconds_ * 1000) / 1000}};
    const bool validates = step_ == 1 || is_milestone();
    if (validates) validate(line);
    if (checkpoints_ != nullptr) {
      if (validates || step_ % worker_.option<uint64_t>("train.log_every") == 0) checkpoints_->metrics().add(line);
      worker_.report_progress(static_cast<double>(step_) / static_cast<double>(schedule_.steps()),
                              progress_text(step_, schedule_.steps(), trained->loss, pace_));
    }
    return !diverged_;
  }

  void validate(Json& line) {
    const std::optional<Averages> result = pass(validation_, /*training=*/false);
    if (!result || result->labels == 0) return;
    if (!std::isfinite(result->loss)) {
      diverged_ = fmt::format("the validation loss is not finite at step {}", step_);
      return;
    }
    line.update({{"validation_loss", result->loss}, {"validation_accuracy", result->accuracy}});
    if (ranks_.is_leader()) {
      log("step {}: loss {:.3f}, validation loss {:.3f}", step_, line["loss"].get<double>(), result->loss);
    }
  }

  /// The schedules and the dropout masks are functions of the seed and the step, so the step is all their state.
  void save() {
    const Parameters& parameters = model_.parameters();
    // No later step has checked this update.
    if (!std::isfinite(parameters.weights().sum().item<double>())) {
      diverged_ = fmt::format("the weights are not finite at step {}", step_);
      return;
    }
    ranks_.sum(position_);
    saved_step_ = step_;
    if (checkpoints_ == nullptr) return;
    Json run = describe_run(worker_);
    run.update({{"ranks", ranks_.size()},
                {"device", model_.device().is_cuda() ? "GPU, bf16 autocast" : "CPU, float32"},
                {"parameters", parameters.count()}});
    checkpoints_->save(
        step_, {{"config", model_.config()}, {"run", run}, {"data_position", position_}, {"seconds", seconds_}},
        [&](const fs::path& folder) -> std::vector<WrittenFile> {
          return {write_safetensors(folder / CheckpointFolder::kWeights, parameters.named(parameters.weights())),
                  write_safetensors(folder / CheckpointFolder::kOptimizer, optimizer_.state())};
        });
  }

  void restore() {
    const Parameters& parameters = model_.parameters();
    std::string text = "{}";
    if (const auto found = checkpoints_ != nullptr ? checkpoints_->restore() : std::nullopt) {
      copy_tensors(read_safetensors(found->path / CheckpointFolder::kWeights), parameters.named(parameters.weights()),
                   found->path);
      copy_tensors(read_safetensors(found->path / CheckpointFolder::kOptimizer), optimizer_.state(), found->path);
      text = read_file(found->path / CheckpointFolder::kState);
    }
    ranks_.broadcast(text);
    replicas_.broadcast(parameters.weights());
    for (const Tensor& moment : optimizer_.flat_state()) replicas_.broadcast(moment);
    const Json state = Json::parse(text);
    step_ = first_step_ = saved_step_ = state.value("step", uint64_t{0});
    seconds_ = state.value("seconds", 0.0);
    if (state.contains("data_position")) data_.seek(state.at("data_position"));
  }

  Error explain_stop() const {
    // Requeueing a job that gets nothing done would go on for ever.
    if (step_ == first_step_ && !stop_.terminated) {
      return {Cause::timeout, "the time limit came before step {} was done. Raise --time", step_ + 1};
    }
    if (ranks_.is_leader()) ask_for_requeue();
    return {Cause::cancelled, "stopped at step {} of {}; resubmit to go on from there", step_, schedule_.steps()};
  }

  Worker& worker_;
  const Ranks& ranks_;
  Checkpoints* checkpoints_;  ///< null except on the leader
  const uint64_t seed_;
  const Schedule schedule_;
  const ExampleMaker maker_;
  TrainingData data_;
  const Examples validation_;
  LtgBert model_;
  Optimizer optimizer_;
  Replicas replicas_;

  uint64_t step_ = 0;
  uint64_t first_step_ = 0;  ///< of this job
  uint64_t saved_step_ = 0;
  std::vector<uint64_t> position_;
  double seconds_ = 0;
  double pace_ = 0;  ///< seconds per step
  StopRequest stop_;
  std::optional<std::string> diverged_;
};

}  // namespace

std::optional<Error> run_training_steps(Worker& worker, const Ranks& ranks, Checkpoints* checkpoints,
                                        at::Device device) {
  return Trainer(worker, ranks, checkpoints, device).train();
}

}  // namespace corpusmill
