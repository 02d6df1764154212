#include "curation/fasttext/output_layer.h"

#include <cmath>

namespace corpusmill::fasttext {
namespace {

/// fastText adds this before it takes a logarithm.
constexpr float kSmallestScore = 1e-5F;

float sigmoid(float value) { return 1 / (1 + std::exp(-value)); }

/// As fastText's table gives it, which has 512 steps from -8 to 8.
float stepped_sigmoid(float value) {
  if (std::abs(value) > 8) return value > 0 ? 1 : 0;
  return sigmoid(std::floor((value + 8) * 32) / 32 - 8);
}

void softmax(std::span<float> values) {
  const float largest = std::ranges::max(values);
  double sum = 0;
  for (float& value : values) sum += value = std::exp(value - largest);
  for (float& value : values) value /= static_cast<float>(sum);
}

Matrix read_output_matrix(ModelFile& file, uint32_t labels, uint32_t dimension, bool is_input_quantized) {
  file.enter("output matrix");
  const bool is_quantized = file.read_flag("the mark for quantizing") && is_input_quantized;
  return {file, {labels, dimension, is_quantized}, UINT64_MAX};
}

bool are_finite(std::span<const float> values) {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

}  // namespace

OutputLayer::OutputLayer(ModelFile& file, const Arguments& arguments, const Dictionary& dictionary,
                         bool is_input_quantized)
    : loss_(arguments.loss),
      labels_(static_cast<uint32_t>(dictionary.labels().size())),
      weights_(read_output_matrix(file, labels_, arguments.dimension, is_input_quantized)) {
  std::vector<float> sums(labels_);
  weights_.multiply(std::vector<float>(arguments.dimension, 1), 0, sums);
  if (!are_finite(sums)) file.damaged("a weight is not a number");
  if (loss_ == Loss::hierarchical) build_tree(dictionary.label_counts());
}

void OutputLayer::build_tree(std::vector<uint64_t> counts) {
  uint32_t unused_leaves = labels_;
  uint32_t first_unused_node = labels_;
  const auto take_rarest = [&] {
    const bool is_leaf = unused_leaves > 0 &&
                         (first_unused_node == counts.size() || counts[unused_leaves - 1] < counts[first_unused_node]);
    return is_leaf ? --unused_leaves : first_unused_node++;
  };
  while (children_.size() + 1 < labels_) {
    const uint32_t left = take_rarest();
    const uint32_t right = take_rarest();
    children_.push_back({left, right});
    counts.push_back(counts[left] + counts[right]);
  }
}

bool OutputLayer::descend_tree(std::span<const float> average, std::span<float> nodes) const {
  std::ranges::fill(nodes, 0);
  nodes.back() = 1;
  for (size_t inner = children_.size(); inner-- > 0;) {
    const float reached = nodes[labels_ + inner];
    // fastText does not follow such a branch either.
    if (reached < kSmallestScore) continue;
    float product = 0;
    weights_.multiply(average, inner, {&product, 1});
    if (!std::isfinite(product)) return false;
    const float right = sigmoid(product);
    nodes[children_[inner][0]] = reached * (1 - right + kSmallestScore);
    nodes[children_[inner][1]] = reached * (right + kSmallestScore);
  }
  return true;
}

std::span<const float> OutputLayer::scores(std::span<const float> average, std::vector<float>& room) const {
  room.resize(labels_ + children_.size());
  if (loss_ == Loss::hierarchical) return std::span(room).first(descend_tree(average, room) ? labels_ : 0);
  weights_.multiply(average, 0, room);
  if (!are_finite(room)) return {};
  if (loss_ == Loss::softmax) {
    softmax(room);
  } else {
    std::ranges::transform(room, room.begin(), stepped_sigmoid);
  }
  for (float& score : room) score += kSmallestScore;
  return room;
}

}  // namespace corpusmill::fasttext
