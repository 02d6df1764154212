#pragma once

#include "settings/settings.h"

namespace corpusmill {

/// One of the indexed datasets that a Retro database is built from.
struct WeightedDataset {
  std::string ratio;   ///< as given
  std::string prefix;  ///< as given, since Megatron compares it as a string
  std::string path;    ///< the prefix as an absolute path
  std::string name;
  double weight = 1;  ///< the ratio as a number
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WeightedDataset, ratio, prefix, path, name)

/// `retro.data_path`: ratios and prefixes in turn, or one prefix alone. Throws a usage error for any mistake in it.
std::vector<WeightedDataset> parse_data_path(const Settings& settings);

/// The share of the documents that `retro.split` gives to training.
double training_share(const Settings& settings);

}  // namespace corpusmill
