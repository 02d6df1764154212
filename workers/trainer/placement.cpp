#include "trainer/placement.h"

#include "base/host.h"
#include "trainer/build_info.h"
#include "trainer/data/schedule.h"

namespace corpusmill {
namespace {

std::optional<gpu::Card> choose_card(const std::string& wanted, const Ranks& ranks) {
  // Ranks that chose for themselves could choose differently.
  if (wanted == "cpu" || (wanted == "auto" && (ranks.size() > 1 || gpu::Card::count() == 0))) return std::nullopt;
  const size_t visible = gpu::Card::count();
  if (visible == 0 && build_info().gpu.empty()) {
    throw Error(Cause::usage, "a GPU was asked for, but this trainer is built for CPUs only. {}. Or use --gpus 0",
                kHowToBuildTrainer);
  }
  if (visible == 0) {
    throw Error(Cause::usage, "a GPU was asked for, but none is visible on {}. See docs/gpus.md, or use --gpus 0",
                host_name());
  }
  // Where Slurm shows each rank only its own GPU, that one is number 0.
  return gpu::Card(ranks.rank_on_node() % visible);
}

void refuse_shared_cards(const gpu::Card& card, const Ranks& ranks) {
  const std::vector<uint64_t> cards = ranks.gather(std::hash<std::string>()(host_name() + " " + card.identity()));
  for (auto own = cards.begin(); own != cards.end(); ++own) {
    const auto other = std::find(own + 1, cards.end(), *own);
    if (other == cards.end()) continue;
    throw Error(Cause::usage,
                "ranks {} and {} would share one GPU. Lower --gpus to the GPUs that a node has, and check that "
                "train.srun_options and the container hide none of them",
                own - cards.begin(), other - cards.begin());
  }
}

}  // namespace

Placement Placement::choose(const TrainBert& task, const Architecture& architecture, const Ranks& ranks,
                            unsigned threads) {
  const std::string& kernels = task.options.kernels;
  const std::optional<gpu::Card> card = choose_card(task.options.device, ranks);
  if (!card) return {card, kernels == "plain" ? Method::plain : Method::fused_cpu, ""};
  if (ranks.size() > 1) refuse_shared_cards(*card, ranks);
  if (kernels == "plain") return {card, Method::plain_bf16, ""};

  const std::string problem =
      architecture.try_kernels(*card, task.training, Schedule(task.training).longest_length(), threads);
  const std::vector<uint64_t> failed = ranks.gather(problem.empty() ? 0 : 1);
  const auto first = static_cast<size_t>(std::ranges::find(failed, 1) - failed.begin());
  if (first == ranks.size()) return {card, Method::fused_gpu, ""};
  // One rank speaks for all. After its error, the launcher ends the others.
  const std::string reason =
      fmt::format("the fused kernels cannot be used on {} of {}: {}", card->name(), host_name(), problem);
  if (first == ranks.rank() && kernels == "fused") throw Error(Cause::usage, "{}. Set train.kernels to auto", reason);
  if (kernels == "fused") ranks.gather(0);
  return {card, Method::plain_bf16,
          first == ranks.rank() ? reason + ". Training takes the plain path, which is slower" : ""};
}

std::string Placement::description() const {
  if (!card) return "CPU, float32";
  return method == Method::fused_gpu ? "GPU, bf16" : "GPU, bf16 autocast";
}

}  // namespace corpusmill
