#include "curation/fasttext/matrix.h"

#include <cmath>

#include "base/simd.h"
#include "curation/fasttext/lanes.h"

namespace corpusmill::fasttext {

constexpr size_t kCentroids = 256;

Matrix::Quantizer::Quantizer(ModelFile& file, uint32_t dimension) {
  file.read<uint32_t>("a quantizer's dimension", dimension, dimension);
  parts = file.read<uint32_t>("a quantizer's number of parts", 1, dimension);
  width = file.read<uint32_t>("a part's width", 1, INT32_MAX);
  last_width = file.read<uint32_t>("the last part's width", 1, width);
  if (uint64_t{parts - 1} * width + last_width != dimension) file.damaged("a quantizer's parts do not make up a row");
  const char* floats = file.take(kCentroids * dimension, sizeof(float));
  centroids.resize(kCentroids * dimension);
  std::memcpy(centroids.data(), floats, centroids.size() * sizeof(float));
  if (!std::ranges::all_of(centroids, [](float value) { return std::isfinite(value); })) {
    file.damaged("a weight is not a number");
  }
}

void Matrix::Quantizer::add(const char* codes, float factor, std::span<float> sum) const {
  for (size_t part = 0; part < parts; ++part) {
    const size_t size = part + 1 < parts ? width : last_width;
    const float* centroid = &centroids[kCentroids * part * width + static_cast<uint8_t>(codes[part]) * size];
    for (size_t column = 0; column < size; ++column) sum[part * width + column] += factor * centroid[column];
  }
}

Matrix::Matrix(ModelFile& file, Shape shape, uint64_t largest_expansion) : row_size_(shape.columns * sizeof(float)) {
  const bool has_norms = shape.is_quantized && file.read_flag("the mark for norms");
  file.read<int64_t>("the number of rows", shape.rows, shape.rows);
  file.read<int64_t>("the number of columns", shape.columns, shape.columns);
  const uint64_t cells = uint64_t{shape.rows} * shape.columns;
  if (!shape.is_quantized) {
    floats_ = file.take(cells, sizeof(float));
    return;
  }
  const auto codes = file.read<uint32_t>();
  codes_ = file.take(codes, 1);
  quantizer_.emplace(file, shape.columns);
  if (codes != uint64_t{shape.rows} * quantizer_->parts) file.damaged("the codes do not fit the rows");
  if (has_norms) {
    norm_codes_ = file.take(shape.rows, 1);
    norms_.emplace(file, 1);
  }
  if (cells * sizeof(float) > largest_expansion) return;
  expanded_.resize(cells);
  for (size_t row = 0; row < shape.rows; ++row) {
    add_quantized_row(row, std::span(expanded_).subspan(row * shape.columns, shape.columns));
  }
  floats_ = reinterpret_cast<const char*>(expanded_.data());
}

[[gnu::noinline]] void Matrix::add_quantized_row(size_t row, std::span<float> sum) const {
  const float norm = norms_ ? norms_->centroids[static_cast<uint8_t>(norm_codes_[row])] : 1;
  quantizer_->add(codes_ + row * quantizer_->parts, norm, sum);
}

[[gnu::noinline]] void Matrix::add_rows(std::span<const uint32_t> rows, std::span<float> sum) const {
  if (floats_ != nullptr) {
    simd::with_simd([&]<typename Block> { add_plain_rows(floats_, rows, sum); });
  } else {
    for (const uint32_t row : rows) add_quantized_row(row, sum);
  }
}

[[gnu::noinline]] void Matrix::multiply(std::span<const float> vector, size_t first, std::span<float> products) const {
  simd::with_simd([&]<typename Block> {
    for (size_t row = 0; row < products.size(); ++row) {
      products[row] = dot(floats_ + (first + row) * row_size_, vector);
    }
  });
}

}  // namespace corpusmill::fasttext
