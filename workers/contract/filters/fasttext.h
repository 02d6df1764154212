#pragma once

#include "contract/filter_phase.h"

// The filters that score a document with a fastText model. Labels without a model turn one on too, so that it refuses
// them.
namespace corpusmill {

struct KeepLanguages {
  static constexpr FilterPhase kPhase = FilterPhase::curation;
  static constexpr UserSetting kModel{.key = "filter.language_model",
                                      .help = "A fastText model that identifies languages, such as lid.176.bin",
                                      .names = Names::file};
  static constexpr double kUsualScore = 0.65;

  std::string model;
  std::vector<std::string> languages;
  std::optional<double> score;

  bool is_on() const { return !model.empty() || !languages.empty(); }
  void fields(Fields& list) {
    list.option(kModel, model);
    list.setting({"filter.keep_languages", "The model's labels to keep; otherwise the run's `language`"}, languages);
    list.setting(
        {"filter.language_score", "The score that a language needs; otherwise 0.65, or `filter.config`'s", 0, 1}, score,
        is_on());
  }
};

struct Classify {
  static constexpr FilterPhase kPhase = FilterPhase::curation;
  static constexpr UserSetting kModel{.key = "filter.classifier",
                                      .help = "A fastText classifier whose labels keep or drop documents",
                                      .names = Names::file};

  std::string model;
  std::vector<std::string> keep_labels;
  std::vector<std::string> drop_labels;
  double score = 0.5;
  std::string newlines = "remove";

  bool is_on() const { return !model.empty() || !keep_labels.empty() || !drop_labels.empty(); }
  void fields(Fields& list) {
    list.option(kModel, model);
    list.setting({"filter.keep_labels", "Keep only documents that have one of these labels"}, keep_labels);
    list.setting({"filter.drop_labels", "Drop documents that have one of these labels"}, drop_labels);
    list.setting({"filter.classifier_score", "The score from which a document has a label", 0, 1}, score, is_on());
    list.setting({.key = "filter.classifier_newlines",
                  .help = "Whether the classifier sees nothing or a space in place of a newline",
                  .choices = "remove space"},
                 newlines, is_on());
  }
};

}  // namespace corpusmill
