// bert-probe IN OUT [gpu]: runs our model and optimizer on IN's config.json, weights.safetensors and
// batch.safetensors, and writes what they compute to OUT, for tests to compare with other implementations.
#include "bert/model.h"
#include "bert/optimizer.h"
#include "bert/safetensors.h"
#include "task/log.h"

namespace corpusmill {
namespace {

MicroBatch read_batch(const fs::path& path, at::Device device) {
  const NamedTensors batch = read_safetensors(path);
  const Tensor labels = batch.at("labels").flatten().to(device);
  const Tensor positions = (labels != Examples::kNoLabel).nonzero().flatten();
  return {batch.at("input_ids").to(device), batch.at("attention_mask").to(device) == 0, positions,
          labels.index_select(0, positions)};
}

void probe(const fs::path& in, const fs::path& out, at::Device device) {
  LtgBert model(read_user_json(in / "config.json").get<ModelConfig>(), 1, device);
  const Parameters& parameters = model.parameters();
  write_safetensors(out / "initial.safetensors", parameters.named(parameters.weights()));
  copy_tensors(read_safetensors(in / "weights.safetensors"), parameters.named(parameters.weights()), in);
  const MicroBatch batch = read_batch(in / "batch.safetensors", device);
  Optimizer optimizer(parameters,
                      {{"train.optimizer", "lamb"}, {"train.weight_decay", 0.1}, {"train.max_gradient_norm", 1.5}});

  NamedTensors results = {{"logits", model.logits(model.encode(batch.ids, batch.padding, false), false)}};
  std::vector<Tensor> losses;
  std::vector<Tensor> norms;
  for (uint64_t step = 0; step < 3; ++step) {
    losses.push_back(model.score(batch, true).loss / batch.labels.numel());
    losses.back().backward();
    if (step == 0) write_safetensors(out / "gradients.safetensors", parameters.named(parameters.gradients()));
    norms.push_back(optimizer.gradient_norm());
    optimizer.update(step, 0.01, norms.back());
    write_safetensors(out / fmt::format("weights_step{}.safetensors", step + 1),
                      parameters.named(parameters.weights()));
  }
  losses.push_back(model.score(batch, false).loss / batch.labels.numel());
  results["step_losses"] = at::stack(losses);
  results["step_grad_norms"] = at::stack(norms).to(at::kFloat);
  std::vector<int64_t> rows;
  for (int64_t offset = -511; offset <= 511; ++offset) rows.push_back(model.config().position_row(offset));
  results["position_index_by_offset"] = at::tensor(rows, at::kLong);
  write_safetensors(out / "expected.safetensors", results);
}

}  // namespace
}  // namespace corpusmill

int main(int argc, char** argv) {
  try {
    if (argc < 3) return 2;
    corpusmill::probe(argv[1], argv[2], argc > 3 ? at::kCUDA : at::kCPU);
    return 0;
  } catch (const std::exception& error) {
    corpusmill::log("error: {}", error.what());
    return 1;
  }
}
