#include "trainer/model.h"

namespace corpusmill {
namespace {

/// As `torch.autocast`.
class Autocast {
 public:
  Autocast(at::DeviceType device, bool is_enabled) : device_(device) {
    at::autocast::set_autocast_dtype(device_, at::kBFloat16);
    at::autocast::set_autocast_enabled(device_, is_enabled);
  }
  Autocast(const Autocast&) = delete;
  Autocast& operator=(const Autocast&) = delete;
  ~Autocast() {
    at::autocast::set_autocast_enabled(device_, false);
    at::autocast::clear_cache();
  }

 private:
  at::DeviceType device_;
};

/// One forward pass.
class Pass {
 public:
  Pass(const LtgBert& model, const Operations& operations, std::optional<uint64_t> dropout_seed)
      : config_(model.config()),
        parameters_(model.parameters()),
        operations_(operations),
        dropout_(dropout_seed ? config_.hidden_dropout_prob : 0),
        attention_dropout_(dropout_seed ? config_.attention_probs_dropout_prob : 0),
        seeds_{dropout_seed.value_or(0)} {}

  Tensor logits(const MicroBatch& batch) {
    const Tensor& embedding = parameters_["embedding.word_embedding.weight"];
    Tensor x = add_dropped({}, norm(at::embedding(embedding, batch.ids)));
    const Tensor relative = norm("embedding.relative_layer_norm", parameters_["embedding.relative_embedding"]);
    for (int64_t index = 0; index < config_.num_hidden_layers; ++index) {
      const std::string layer = fmt::format("transformer.layers.{}.", index);
      x = add_dropped(x, attend(layer + "attention.", x, relative));
      x = add_dropped(x, feed_forward(layer + "mlp.mlp.", x));
    }
    x = at::gelu(linear("classifier.nonlinearity.1", norm(x.index_select(0, batch.positions))));
    return at::linear(add_dropped({}, norm(x)), embedding, parameters_["classifier.nonlinearity.5.bias"]);
  }

 private:
  Tensor attend(const std::string& name, const Tensor& x, const Tensor& relative) {
    const auto joined = [&](const char* kind) {
      return at::cat({parameters_[name + "in_proj_qk." + kind], parameters_[name + "in_proj_v." + kind]});
    };
    const Tensor projected = at::linear(norm(x), joined("weight"), joined("bias"));
    const Tensor rows =
        linear(name + "in_proj_qk", operations_.add_dropped({}, relative, attention_dropout_, seeds_.next()));
    const Tensor context = operations_.attend(projected, rows, attention_dropout_, seeds_.next());
    return norm(name + "post_layer_norm", linear(name + "out_proj", context));
  }

  Tensor feed_forward(const std::string& name, const Tensor& x) const {
    return at::linear(operations_.gated_norm(at::linear(norm(x), parameters_[name + "1.weight"])),
                      parameters_[name + "4.weight"]);
  }

  Tensor linear(const std::string& name, const Tensor& x) const {
    return at::linear(x, parameters_[name + ".weight"], parameters_[name + ".bias"]);
  }
  Tensor norm(const Tensor& x) const { return at::layer_norm(x, {x.size(-1)}, {}, {}, config_.layer_norm_eps); }
  Tensor norm(const std::string& name, const Tensor& x) const {
    return at::layer_norm(x, {x.size(-1)}, parameters_[name + ".weight"], parameters_[name + ".bias"],
                          config_.layer_norm_eps);
  }
  Tensor add_dropped(const Tensor& base, const Tensor& x) {
    return operations_.add_dropped(base, x, dropout_, seeds_.next());
  }

  const ModelConfig& config_;
  const Parameters& parameters_;
  const Operations& operations_;
  double dropout_;
  double attention_dropout_;
  Random seeds_;
};

}  // namespace

MicroBatch MicroBatch::of(const ExampleRows& rows, at::Device device) {
  const Examples& examples = rows.all;
  std::vector<int64_t> lengths;
  std::vector<int64_t> ids;
  std::vector<int64_t> positions;
  std::vector<int64_t> labels;
  for (size_t row = rows.first; row < rows.end; ++row) {
    lengths.push_back(examples.filled[row]);
    for (size_t at = row * examples.length; at < row * examples.length + examples.filled[row]; ++at) {
      if (examples.labels[at] != Examples::kNoLabel) {
        positions.push_back(std::ssize(ids));
        labels.push_back(examples.labels[at]);
      }
      ids.push_back(examples.ids[at]);
    }
  }
  return {std::move(lengths), send(ids, device), send(positions, device), send(labels, device)};
}

std::unique_ptr<Operations> LtgBert::operations(const MicroBatch& batch) const {
  return method_ == Method::fused_cpu ? fused_operations(config_, batch.lengths)
                                      : plain_operations(config_, batch.lengths, device());
}

Tensor LtgBert::logits(const MicroBatch& batch) const {
  const at::NoGradGuard no_grad;
  return Pass(*this, *operations(batch), std::nullopt).logits(batch);
}

Score LtgBert::score(const MicroBatch& batch, std::optional<uint64_t> dropout_seed) const {
  const Autocast autocast(device().type(), method_ == Method::plain_bf16);
  const std::unique_ptr<Operations> chosen = operations(batch);
  return chosen->score(Pass(*this, *chosen, dropout_seed).logits(batch), batch.labels);
}

}  // namespace corpusmill
