#include "trainer/parameters.h"

#include <ATen/CPUGeneratorImpl.h>

#include <numbers>

namespace corpusmill {
namespace {

std::vector<Parameters::Entry> list_parameters(const ModelConfig& config) {
  const int64_t width = config.hidden_size;
  const double deviation = std::sqrt(2.0 / (5.0 * static_cast<double>(width)));
  std::vector<Parameters::Entry> entries;
  const auto add_linear = [&](const std::string& name, int64_t outputs) {
    entries.push_back({name + ".weight", {outputs, width}, true, deviation});
    entries.push_back({name + ".bias", {outputs}});
  };
  const auto add_norm = [&](const std::string& name) {
    entries.push_back({.name = name + ".weight", .shape = {width}, .fill = 1});
    entries.push_back({name + ".bias", {width}});
  };
  entries.push_back({"embedding.word_embedding.weight", {config.vocab_size, width}, false, deviation});
  entries.push_back({"embedding.relative_embedding", {config.position_rows(), width}, false, deviation});
  add_norm("embedding.relative_layer_norm");
  for (int64_t layer = 0; layer < config.num_hidden_layers; ++layer) {
    const std::string prefix = fmt::format("transformer.layers.{}.", layer);
    add_linear(prefix + "attention.in_proj_qk", 2 * width);
    add_linear(prefix + "attention.in_proj_v", width);
    add_linear(prefix + "attention.out_proj", width);
    add_norm(prefix + "attention.post_layer_norm");
    const double damped = deviation / std::sqrt(2.0 * static_cast<double>(layer + 1));
    entries.push_back({prefix + "mlp.mlp.1.weight", {2 * config.intermediate_size, width}, true, damped});
    entries.push_back({prefix + "mlp.mlp.4.weight", {width, config.intermediate_size}, true, damped});
  }
  add_linear("classifier.nonlinearity.1", width);
  entries.push_back({"classifier.nonlinearity.5.bias", {config.vocab_size}});
  return entries;
}

Tensor view_of(const Tensor& flat, const Parameters::Entry& entry) {
  return flat.narrow(0, entry.offset, entry.size()).view(entry.shape);
}

class Hook : public torch::autograd::PostAccumulateGradHook {
 public:
  explicit Hook(std::function<void()> call) : call_(std::move(call)) {}
  void operator()(const Tensor& /*parameter*/) override { call_(); }

 private:
  std::function<void()> call_;
};

}  // namespace

Parameters::Parameters(const ModelConfig& config, uint64_t seed, at::Device device)
    : entries_(list_parameters(config)) {
  constexpr int64_t kAlignment = 64;  // for vector loads
  int64_t size = 0;
  for (Entry& entry : entries_) {
    entry.offset = size;
    size += (entry.size() + kAlignment - 1) / kAlignment * kAlignment;
  }
  const Tensor initial = at::zeros({size});
  const at::Generator generator = at::detail::createCPUGenerator(seed);
  // A uniform draw through the inverse error function is a normal one, here cut at two deviations.
  const double bound = std::erf(2 / std::numbers::sqrt2);
  for (const Entry& entry : entries_) {
    const Tensor values = view_of(initial, entry);
    entry.deviation > 0
        ? values.uniform_(-bound, bound, generator).erfinv_().mul_(entry.deviation * std::numbers::sqrt2)
        : values.fill_(entry.fill);
  }
  weights_ = initial.to(device);
  gradients_ = at::zeros_like(weights_);
  for (const Entry& entry : entries_) {
    const Tensor& leaf = leaves_[entry.name] = view_of(weights_, entry).variable_data().requires_grad_();
    leaf.mutable_grad() = view_of(gradients_, entry);
  }
}

int64_t Parameters::count() const {
  int64_t total = 0;
  for (const Entry& entry : entries_) total += entry.size();
  return total;
}

NamedTensors Parameters::named(const Tensor& flat, const std::string& prefix) const {
  NamedTensors views;
  for (const Entry& entry : entries_) views[prefix + entry.name] = view_of(flat, entry);
  return views;
}

std::vector<Tensor> Parameters::decaying(const Tensor& flat) const {
  std::vector<Tensor> views;
  for (const Entry& entry : entries_) {
    if (entry.decays) views.push_back(view_of(flat, entry));
  }
  return views;
}

void Parameters::on_gradient(std::function<void(size_t)> listener) {
  listener_ = std::move(listener);
  for (size_t entry = 0; entry < entries_.size(); ++entry) {
    torch::autograd::impl::set_post_acc_grad_hooks(leaves_.at(entries_[entry].name),
                                                   std::make_unique<Hook>([this, entry] { note_gradient(entry); }));
  }
}

void Parameters::note_gradient(size_t entry) const {
  if (listener_) listener_(entry);
}

size_t Parameters::index_of(const std::string& name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  TORCH_CHECK(found != entries_.end(), "the model has no parameter ", name);
  return static_cast<size_t>(found - entries_.begin());
}

void copy_tensors(const NamedTensors& source, const NamedTensors& targets, const fs::path& origin) {
  for (const auto& [name, target] : targets) {
    const auto found = source.find(name);
    if (found == source.end() || found->second.sizes() != target.sizes()) {
      throw DamagedFile(origin, fmt::format("it has no tensor {} of this model's shape", name));
    }
    target.copy_(found->second);
  }
}

}  // namespace corpusmill
