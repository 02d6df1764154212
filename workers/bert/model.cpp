#include "bert/model.h"

namespace corpusmill {
namespace {

/// As `torch.autocast`.
class Autocast {
 public:
  explicit Autocast(at::Device device) {
    at::autocast::set_autocast_dtype(at::kCUDA, at::kBFloat16);
    at::autocast::set_autocast_enabled(at::kCUDA, device.is_cuda());
  }
  Autocast(const Autocast&) = delete;
  Autocast& operator=(const Autocast&) = delete;
  ~Autocast() {
    at::autocast::set_autocast_enabled(at::kCUDA, false);
    at::autocast::clear_cache();
  }
};

}  // namespace

MicroBatch MicroBatch::of(const Examples& examples, size_t first, size_t end, at::Device device) {
  const std::span<const uint32_t> filled = std::span(examples.filled).subspan(first, end - first);
  // GPU kernels want a multiple of 8.
  const size_t length = std::min((std::ranges::max(filled) + 7) / 8 * 8, examples.length);
  std::vector<int64_t> ids;
  std::vector<int64_t> positions;
  std::vector<int64_t> labels;
  for (size_t row = first; row < end; ++row) {
    for (size_t at = row * examples.length; at < row * examples.length + length; ++at) {
      if (examples.labels[at] != Examples::kNoLabel) {
        positions.push_back(std::ssize(ids));
        labels.push_back(examples.labels[at]);
      }
      ids.push_back(examples.ids[at]);
    }
  }
  const auto send = [device](const std::vector<int64_t>& values) {
    const Tensor host = at::tensor(values, at::kLong);
    return device.is_cuda() ? host.pin_memory().to(device, at::kLong, /*non_blocking=*/true) : host;
  };
  const auto columns = static_cast<int64_t>(length);
  const Tensor lengths = send({filled.begin(), filled.end()});
  return {.ids = send(ids).view({-1, columns}),
          .padding = at::arange(columns, lengths.options()) >= lengths.unsqueeze(1),
          .positions = send(positions),
          .labels = send(labels)};
}

Tensor LtgBert::linear(const std::string& name, const Tensor& x) const {
  return at::linear(x, parameters_[name + ".weight"], parameters_[name + ".bias"]);
}

Tensor LtgBert::norm(const Tensor& x) const { return at::layer_norm(x, {x.size(-1)}, {}, {}, config_.layer_norm_eps); }

Tensor LtgBert::norm(const std::string& name, const Tensor& x) const {
  return at::layer_norm(x, {x.size(-1)}, parameters_[name + ".weight"], parameters_[name + ".bias"],
                        config_.layer_norm_eps);
}

Tensor LtgBert::position_rows(int64_t length) {
  if (!position_rows_.defined() || position_rows_.size(0) < length) {
    std::vector<int64_t> rows;
    for (int64_t query = 0; query < length; ++query) {
      for (int64_t key = 0; key < length; ++key) rows.push_back(config_.position_row(query - key));
    }
    position_rows_ = at::tensor(rows, at::kLong).view({length, length}).to(device());
  }
  return position_rows_.narrow(0, 0, length).narrow(1, 0, length);
}

Tensor LtgBert::attend(const std::string& layer, const Tensor& x, const Tensor& relative, const Tensor& key_bias,
                       bool training) {
  const int64_t heads = config_.num_attention_heads;
  const int64_t head_size = config_.hidden_size / heads;
  const double scale = 1 / std::sqrt(3.0 * static_cast<double>(head_size));
  const double dropout = training ? config_.attention_probs_dropout_prob : 0;
  // [..., n, parts * hidden] -> parts of [..., heads, n, head_size]
  const auto by_head = [&](const Tensor& projected) {
    return projected.unflatten(-1, {-1, head_size}).transpose(-2, -3).split(heads, -3);
  };

  const Tensor input = norm(x);
  const std::vector<Tensor> query_key = by_head(linear(layer + "attention.in_proj_qk", input));
  const Tensor value = by_head(linear(layer + "attention.in_proj_v", input)).front();
  const std::vector<Tensor> position =
      by_head(linear(layer + "attention.in_proj_qk", at::dropout(relative, dropout, training)) * scale);

  // Each token is multiplied by the few position rows, and each pair of tokens looks up its two products.
  // The lookups' gradients are long sums, which bf16 would round away.
  const Tensor rows = position_rows(x.size(1)).expand({x.size(0), heads, -1, -1});
  const Tensor from_query = at::matmul(query_key[0], position[1].mT()).to(at::kFloat).gather(3, rows);
  const Tensor from_key = at::matmul(position[0], query_key[1].mT()).to(at::kFloat).gather(2, rows);
  const Tensor context = at::scaled_dot_product_attention(query_key[0], query_key[1], value,
                                                          (from_query + from_key).add_(key_bias), dropout,
                                                          /*is_causal=*/false, scale);
  return drop(norm(layer + "attention.post_layer_norm",
                   linear(layer + "attention.out_proj", context.transpose(1, 2).flatten(2))),
              training);
}

Tensor LtgBert::feed_forward(const std::string& layer, const Tensor& x, bool training) const {
  const std::vector<Tensor> halves = at::linear(norm(x), parameters_[layer + "mlp.mlp.1.weight"]).chunk(2, -1);
  return drop(at::linear(norm(halves[0] * at::gelu(halves[1], "tanh")), parameters_[layer + "mlp.mlp.4.weight"]),
              training);
}

Tensor LtgBert::encode(const Tensor& ids, const Tensor& padding, bool training) {
  Tensor x = drop(norm(at::embedding(parameters_["embedding.word_embedding.weight"], ids)), training);
  const Tensor relative = norm("embedding.relative_layer_norm", parameters_["embedding.relative_embedding"]);
  const Tensor key_bias =
      at::zeros_like(padding, at::kFloat).masked_fill_(padding, -INFINITY).view({ids.size(0), 1, 1, -1});
  for (int64_t index = 0; index < config_.num_hidden_layers; ++index) {
    const std::string layer = fmt::format("transformer.layers.{}.", index);
    x = x + attend(layer, x, relative, key_bias, training);
    x = x + feed_forward(layer, x, training);
  }
  return x;
}

Tensor LtgBert::logits(const Tensor& hidden, bool training) const {
  const Tensor features = drop(norm(at::gelu(linear("classifier.nonlinearity.1", norm(hidden)))), training);
  return at::linear(features, parameters_["embedding.word_embedding.weight"],
                    parameters_["classifier.nonlinearity.5.bias"]);
}

Score LtgBert::score(const MicroBatch& batch, bool training) {
  const Autocast autocast(device());
  const Tensor labelled = encode(batch.ids, batch.padding, training).flatten(0, 1).index_select(0, batch.positions);
  const Tensor scores = logits(labelled, training);
  const Tensor plain = scores.detach();
  return {.loss = at::cross_entropy_loss(scores, batch.labels, {}, at::Reduction::Sum),
          .correct = (plain.gather(1, batch.labels.unsqueeze(1)) == plain.amax(1, /*keepdim=*/true)).sum()};
}

}  // namespace corpusmill
