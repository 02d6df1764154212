#include "curation/fasttext/labels.h"
#include "curation/fasttext/scorer.h"
#include "curation/filter.h"
#include "curation/fineweb2_config.h"

namespace corpusmill {
namespace {

struct LanguageRule {
  const Reason* reason;
  std::vector<size_t> wanted;
  double threshold;
  /// FineWeb-2's rule: the best label must be wanted, and reach the threshold. In datatrove's, any may exceed it.
  bool needs_best_label;
};

class LanguageFilter final : public Filter {
 public:
  LanguageFilter(std::shared_ptr<const fasttext::Model> model, LanguageRule rule)
      : scorer_(std::move(model)), rule_(std::move(rule)) {}

  Finding apply(Candidate& candidate) override {
    const std::span<const float> scores = scorer_.scores(candidate.text);
    const double score = scores[fasttext::best_of(rule_.wanted, scores)];
    if (!rule_.needs_best_label && score > rule_.threshold) return {};
    const size_t best = fasttext::best_of_all(scores);
    if (rule_.needs_best_label && score >= rule_.threshold && score == scores[best]) return {};
    detail_ = scores[best] > 0
                  ? fmt::format("the best label is {}, at {:.3f}", scorer_.model().labels()[best], scores[best])
                  : "the model knows nothing in it";
    // If the threshold was reached, it is the other language that stands in the way.
    const bool is_outscored = rule_.needs_best_label && score >= rule_.threshold;
    return {rule_.reason, score, is_outscored ? scores[best] : rule_.threshold, detail_};
  }

 private:
  fasttext::Scorer scorer_;
  LanguageRule rule_;
  std::string detail_;
};

std::vector<size_t> wanted_languages(const KeepLanguages& settings, const fasttext::Model& model,
                                     const FilterContext& context) {
  if (!settings.languages.empty()) return fasttext::find_labels(model, settings.languages, "--keep-language");
  if (context.language.empty()) {
    throw Error(Cause::usage, "--language-id needs to know what to keep. Add --keep-language CODE, such as {}",
                model.labels().front());
  }
  // The run's language is the name of a folder, which the user may not be free to choose.
  const std::optional<size_t> label = fasttext::label_of_language(model, context.language);
  if (!label) {
    return fasttext::find_labels(model, std::array{context.language},
                                 "--language, which stands in for --keep-language");
  }
  if (const std::string& name = model.labels()[*label]; name != context.language) {
    context.ledger.note(fmt::format("keeping the label {} of {} for the language {}", name,
                                    model.path().filename().string(), context.language));
  }
  return {*label};
}

}  // namespace

template <>
FilterFactory make_filter(const KeepLanguages& settings, const FilterContext& context) {
  if (settings.model.empty()) {
    throw Error(Cause::usage, "--keep-language needs a model. Add --language-id FILE, such as fastText's lid.176.bin");
  }
  const auto model =
      std::make_shared<const fasttext::Model>(context.files(std::string(KeepLanguages::kModel.key)).front().path);
  const auto config = context.given.find("filter.config");
  const bool has_config = config != context.given.end();
  const double usual_score =
      has_config ? FineWeb2Config::read(config->second.front().path).language_score : KeepLanguages::kUsualScore;
  const LanguageRule rule{context.ledger.reason("language", "not in a wanted language"),
                          wanted_languages(settings, *model, context), settings.score.value_or(usual_score),
                          has_config};
  return [model, rule] { return std::make_unique<LanguageFilter>(model, rule); };
}

}  // namespace corpusmill
