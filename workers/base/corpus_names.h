#pragma once

#include <cstdint>
#include <string>

// Which files of a folder, or members of an archive, belong to a corpus, as far as their names tell.
namespace corpusmill {

enum class Membership : uint8_t {
  no,
  /// Such files also come beside a corpus, as `metadata.csv` does. They are read only where there is nothing else.
  if_alone,
  yes,
};

Membership membership_of(const std::string& file_name);
/// Evaluation sets come in many formats side by side, and some in CoNLL's.
bool may_be_evaluation_set(const std::string& file_name);
bool is_conll_name(const std::string& file_name);
/// What comes with a downloaded corpus but is not part of it.
bool is_paperwork(const std::string& file_name);
/// Hugging Face keeps derived tables beside the real ones.
bool is_derived_table(const std::string& file_name);
/// Spark and Hadoop keep the attempts of unfinished tasks in such a folder.
bool is_unfinished_work(const std::string& folder_name);

}  // namespace corpusmill
