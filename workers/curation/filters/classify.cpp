#include "base/unicode/utf8.h"
#include "curation/fasttext/labels.h"
#include "curation/fasttext/scorer.h"
#include "curation/filter.h"

namespace corpusmill {
namespace {

struct ClassifierRule {
  const Reason* reason;
  std::vector<size_t> labels;
  /// Whether the labels keep a document or drop it.
  bool keeps;
  double threshold;
  bool removes_newlines;
};

class ClassifierFilter final : public Filter {
 public:
  ClassifierFilter(std::shared_ptr<const fasttext::Model> model, ClassifierRule rule)
      : scorer_(std::move(model)), rule_(std::move(rule)) {}

  Finding apply(Candidate& candidate) override {
    const std::string_view text = trim(candidate.text);
    if (text.empty()) return {.reason = rule_.reason, .detail = "it has no text"};
    const std::span<const float> scores = scorer_.scores(rule_.removes_newlines ? without_newlines(text) : text);
    const size_t label = fasttext::best_of(rule_.labels, scores);
    if ((scores[label] >= rule_.threshold) == rule_.keeps) return {};
    const std::vector<std::string>& names = scorer_.model().labels();
    const size_t best = fasttext::best_of_all(scores);
    detail_ = fmt::format("that is the score of {}", names[label]);
    if (scores[best] > scores[label]) {
      detail_ += fmt::format("; the best label is {}, at {:.3f}", names[best], scores[best]);
    }
    return {rule_.reason, scores[label], rule_.threshold, detail_};
  }

 private:
  std::string_view without_newlines(std::string_view text) {
    joined_.clear();
    for (size_t start = 0; start < text.size();) {
      const size_t end = std::min(text.find('\n', start), text.size());
      joined_.append(text.substr(start, end - start));
      start = end + 1;
    }
    return joined_.bytes();
  }

  fasttext::Scorer scorer_;
  ClassifierRule rule_;
  Buffer<char> joined_;
  std::string detail_;
};

}  // namespace

template <>
FilterFactory make_filter(const Classify& settings, const FilterContext& context) {
  const bool keeps = !settings.keep_labels.empty();
  const std::string_view flag = keeps ? "--keep-label" : "--drop-label";
  if (settings.model.empty()) throw Error(Cause::usage, "{} needs a fastText model. Add --classifier FILE", flag);
  if (keeps && !settings.drop_labels.empty()) {
    throw Error(Cause::usage, "--keep-label and --drop-label cannot be used together. Give one of them");
  }
  const auto model =
      std::make_shared<const fasttext::Model>(context.files(std::string(Classify::kModel.key)).front().path);
  if (!keeps && settings.drop_labels.empty()) {
    throw Error(Cause::usage, "--classifier needs --keep-label or --drop-label, with a label of {}, such as {}",
                model->path().string(), model->labels().front());
  }
  const ClassifierRule rule{context.ledger.reason("classifier", "rejected by the classifier"),
                            fasttext::find_labels(*model, keeps ? settings.keep_labels : settings.drop_labels, flag),
                            keeps, settings.score, settings.newlines == "remove"};
  return [model, rule] { return std::make_unique<ClassifierFilter>(model, rule); };
}

}  // namespace corpusmill
