#pragma once

#include <string>
#include <vector>

#include "base/error.h"

namespace corpusmill {

/// The share of a text that its runs of `n` words may repeat.
struct NGramLimit {
  uint32_t n = 0;
  double threshold = 0;

  static constexpr uint32_t kLongestRun = 1000;
};

/// One language's file from `configs/` of huggingface/fineweb-2. The members are named as its keys.
struct FineWeb2Config {
  double dup_line_frac = 0;
  std::vector<NGramLimit> top_n_grams;
  std::vector<NGramLimit> dup_n_grams;
  double line_punct_thr = 0;
  double new_line_ratio = 0;
  double min_avg_word_length = 0;
  double max_avg_word_length = 0;
  double max_non_alpha_words_ratio = 0;
  std::vector<std::string> stopwords;
  double language_score = 0;

  /// A mistake in the file is a usage error.
  static FineWeb2Config read(const fs::path& path);
};

}  // namespace corpusmill
