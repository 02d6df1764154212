#include <cmath>

#include "curation/fasttext/scorer.h"
#include "curation/personal_data.h"
#include "filtering.h"
#include "support.h"

namespace corpusmill {
namespace {

/// Writes a tiny model with random weights. Scores are compared with fastText's own in tests/e2e/test_fasttext.py.
class TinyClassifier {
 public:
  TinyClassifier(Random& random, int32_t loss, bool is_quantized) : random_(random), is_quantized_(is_quantized) {
    const int32_t buckets = 9;
    put(793712314, 12, kDimension, 5, 5, 1, 5, 2, loss, 3, buckets, 1, 3, 100, 1e-4);
    put(5, 2, 3, int64_t{100}, int64_t{is_quantized ? 2 : -1});
    int64_t count = 9;
    for (const std::string_view entry : {"</s>", "a", "__label__x", "__label__y", "__label__z"}) {
      bytes += entry;
      put('\0', count--, entry.starts_with('_'));
    }
    if (is_quantized) put(7, 0, 2, 1);
    put_matrix(is_quantized ? 4 : 2 + buckets);
    put_matrix(3);
  }

  std::string bytes;

 private:
  static constexpr int32_t kDimension = 3;

  void put(auto... values) { (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...); }
  void put_floats(int64_t count) {
    while (count-- > 0) put(static_cast<float>(random_.uniform() - 0.5));
  }
  void put_matrix(int64_t rows) {
    put(is_quantized_);
    if (is_quantized_) put(true);
    put(rows, int64_t{kDimension});
    if (!is_quantized_) {
      put_floats(rows * kDimension);
      return;
    }
    put(static_cast<int32_t>(2 * rows));
    bytes.append(2 * rows, '\xFF');
    put(kDimension, 2, 2, 1);
    put_floats(256 * kDimension);
    bytes.append(rows, '\xFF');
    put(1, 1, 1, 1);
    put_floats(256);
  }

  Random& random_;
  bool is_quantized_;
};

/// Empty if the file was refused, which must be by name.
std::vector<float> scores_by(const fs::path& path, std::string_view text, uint64_t largest_expansion = 1000) {
  try {
    fasttext::Scorer scorer(std::make_shared<fasttext::Model>(path, largest_expansion));
    const std::span<const float> scores = scorer.scores(padded(text).bytes());
    return {scores.begin(), scores.end()};
  } catch (const Error& error) {
    CHECK_THAT(error.what(), ContainsSubstring(path.string()));
    return {};
  }
}

TEST_CASE("a fastText model that is cut anywhere is refused") {
  const Scratch scratch;
  Random random{1};
  for (const bool is_quantized : {false, true}) {
    const std::string whole = TinyClassifier(random, 1, is_quantized).bytes;
    const fs::path path = scratch.write("model.bin", whole);
    REQUIRE(scores_by(path, "a b").size() == 3);
    for (size_t size = whole.size(); size-- > 0;) {
      fs::resize_file(path, size);
      REQUIRE(scores_by(path, "a b").empty());
    }
  }
}

TEST_CASE("a damaged fastText model is refused or gives scores", "[simd]") {
  const Scratch scratch;
  Random random{2};
  int refused = 0;
  for (int round = 0; round < rounds(600); ++round) {
    std::string bytes = TinyClassifier(random, 1 + round % 4, round % 8 < 4).bytes;
    // The start has most of the structure, and the rest is mostly weights.
    const size_t reach = round % 3 == 0 ? bytes.size() : 260;
    bytes = damaged(bytes.substr(0, reach), random) + bytes.substr(reach);
    const auto scores = scores_by(scratch.write("model.bin", bytes), awkward_text(random, 20), round % 5 * 1000);
    refused += scores.empty() ? 1 : 0;
    for (const float score : scores) REQUIRE((score >= 0 && score < 1.001));
  }
  CHECK(refused > rounds(600) / 10);
  CHECK(refused < rounds(600) * 9 / 10);
}

TEST_CASE("a fastText model whose weights are no numbers is refused") {
  const Scratch scratch;
  Random random{3};
  for (const int32_t loss : {1, 3, 4}) {
    const std::string whole = TinyClassifier(random, loss, false).bytes;
    const size_t output_size = 17 + 9 * sizeof(float);
    // The row of </s>, which every text has, and the output matrix.
    for (const size_t from_end : {output_size + 33 * sizeof(float), sizeof(float)}) {
      const std::string bytes = std::string(whole).replace(whole.size() - from_end, 4, 4, '\xFF');
      CHECK(scores_by(scratch.write("model.bin", bytes), "").empty());
    }
  }
}

TEST_CASE("a config asks for the best label, and a given threshold wins over its own") {
  const Scratch scratch;
  Random random{4};
  const fs::path model = scratch.write("model.bin", TinyClassifier(random, 3, false).bytes);
  const fs::path config = scratch.write("x.yml", R"({"dup_line_frac": 0, "top_n_grams": [], "dup_n_grams": [],
      "line_punct_thr": 0, "new_line_ratio": 1, "min_avg_word_length": 0, "max_avg_word_length": 0,
      "max_non_alpha_words_ratio": 0, "stopwords": ["a", "b"], "language_score": 0.2})");
  const Buffer<char> text = padded("a b");
  Filters filters;
  filters.files["filter.language_model"] = {Source{"model.bin", model.string()}};
  // All three labels score about a third.
  const auto labels_that_keep = [&](std::optional<double> score) {
    size_t kept = 0;
    for (const char* label : {"x", "y", "z"}) {
      kept +=
          filtered(KeepLanguages{model.string(), {label}, score}, {Document{text.bytes()}}, 1, filters).texts.size();
    }
    return kept;
  };
  CHECK(labels_that_keep(std::nullopt) == 0);
  CHECK(labels_that_keep(0.2) == 3);
  filters.files["filter.config"] = {Source{"x.yml", config.string()}};
  CHECK(labels_that_keep(std::nullopt) == 1);
  CHECK(labels_that_keep(0.9) == 0);
}

TEST_CASE("masking reads nothing past a text, and writes nothing without a match", "[simd]") {
  const std::string_view whole = "a@b.cd 8.8.8.88";
  const Buffer<char> text = padded(whole);
  for (size_t size = 0; size <= whole.size(); ++size) {
    Buffer<char> out;
    CHECK(mask_emails(text.bytes().substr(0, size), out) == (size >= 5 ? 1 : 0));
    CHECK(
        out.bytes() ==
        (size >= 5 ? "email@example.com" + std::string(whole.substr(0, size).substr(std::min<size_t>(size, 6))) : ""));
    out.clear();
    CHECK(mask_addresses(text.bytes().substr(0, size), out) == (size >= 14 ? 1 : 0));
    CHECK(out.bytes() == (size >= 14 ? "a@b.cd 192.0.2.1" : ""));
  }
}

}  // namespace
}  // namespace corpusmill
