#include "trainer/gpu/position_bias.h"

namespace corpusmill::gpu {

PositionBias::PositionBias(const ModelConfig& config, const std::vector<int64_t>& lengths, int64_t length,
                           at::Device device)
    : scale_(config.score_scale()),
      shape_{.sequences = static_cast<int>(lengths.size()),
             .heads = static_cast<int>(config.num_attention_heads),
             .length = static_cast<int>(length),
             .scale = static_cast<float>(scale_)},
      lengths_(send(lengths, device)) {
  TORCH_CHECK(length % kPack == 0 && config.position_rows() <= kPositionRows);
  std::vector<int64_t> rows;
  std::vector<int64_t> offsets;
  for (int row = 0; row < kPositionRows; ++row) offsets.insert(offsets.end(), {length, -length});
  for (int64_t offset = 1 - length; offset < length; ++offset) {
    const auto row = static_cast<size_t>(rows.emplace_back(config.position_row(offset)));
    offsets[2 * row] = std::min(offsets[2 * row], offset);
    offsets[2 * row + 1] = offset;
  }
  rows_ = send(rows, device);
  offsets_ = send(offsets, device);
}

Tensor PositionBias::write(const Tensor& products) const {
  const Tensor bias = at::empty({shape_.sequences, shape_.heads, shape_.length, shape_.length}, products.options());
  Launch launch;
  launch.run(WriteBias{.products = launch.use(products),
                       .rows = launch.use<int64_t>(rows_),
                       .lengths = launch.use<int64_t>(lengths_),
                       .bias = launch.use(bias),
                       .shape = shape_},
             squares_in_row() * squares_in_row() * shape_.sequences * shape_.heads, WriteBias::kMostThreads);
  return bias;
}

Tensor PositionBias::reduce(const Tensor& d_bias) const {
  const Tensor d_products = at::empty(
      {2 * int64_t{shape_.heads}, int64_t{shape_.sequences} * shape_.length, kPositionRows}, d_bias.options());
  Launch launch;
  launch.run(ReduceBias{.d_bias = launch.use(d_bias),
                        .offsets = launch.use<int64_t>(offsets_),
                        .d_products = launch.use(d_products),
                        .shape = shape_},
             2 * squares_in_row() * shape_.sequences * shape_.heads, ReduceBias::kMostThreads);
  return d_products;
}

}  // namespace corpusmill::gpu
