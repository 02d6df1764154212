#include "curation/filter.h"
#include "curation/met_once.h"
#include "curation/where/comparing.h"

namespace corpusmill {
namespace {

class WhereFilter final : public Filter {
 public:
  WhereFilter(Condition condition, const FilterContext& context)
      : condition_(std::make_shared<Condition>(std::move(condition))),
        reason_(context.ledger.reason("where", "not meeting --where")),
        mismatches_(&context.ledger.counter("where_mismatches",
                                            "records with a value whose type does not suit its comparison in --where")),
        truths_(condition_->comparisons.size()) {
    for (const Condition::Field& field : condition_->fields) {
      numbers_.push_back(context.reading.fields.add(field.path));
      seen_.push_back({&context.ledger.requirement(
          fmt::format("--where: no record has the field {}. Check its spelling, and if it is meant as a string, put it "
                      "in quotes that the shell leaves",
                      field.spelling))});
    }
    for (const Condition::Comparison& comparison : condition_->comparisons) {
      const bool takes_any_type = comparison.relation == Condition::Relation::is_null;
      compared_.push_back({takes_any_type ? nullptr
                                          : &context.ledger.requirement(fmt::format(
                                                "--where: no record has a value of a type that suits {:.200}. Compare "
                                                "like with like, and a list as in field[0] == \"a\" or \"a\" in field",
                                                comparison.spelling))});
    }
  }

  Finding apply(Candidate& candidate) override {
    const Document& document = *candidate.document;
    for (size_t field = 0; field < numbers_.size(); ++field) {
      if (!is_absent(document.field(numbers_[field]))) seen_[field].meet();
    }
    // All are evaluated, so that a mistake shows even where `and` and `or` would not look.
    bool has_mismatch = false;
    for (size_t index = 0; index < truths_.size(); ++index) {
      const Condition::Comparison& comparison = condition_->comparisons[index];
      const Outcome outcome =
          compare_values(comparison, value_of(comparison.left, document), value_of(comparison.right, document));
      truths_[index] = outcome.truth;
      has_mismatch = has_mismatch || outcome.is_mismatch;
      if (outcome.has_compared) compared_[index].meet();
    }
    if (has_mismatch) ++*mismatches_;
    if (truth_of(condition_->root, truths_) == Truth::yes) return {};
    detail_.clear();
    for (size_t field = 0; field < numbers_.size(); ++field) {
      detail_.append(field > 0 ? ", " : "").append(condition_->fields[field].spelling).append(" is ");
      append_briefly(document.field(numbers_[field]), detail_);
    }
    return {.reason = reason_, .detail = detail_};
  }

 private:
  const Json& value_of(const Condition::Operand& operand, const Document& document) const {
    return operand.field ? document.field(numbers_[*operand.field]) : operand.literal;
  }

  std::shared_ptr<const Condition> condition_;
  const Reason* reason_;
  std::atomic<uint64_t>* mismatches_;
  // One for each field.
  std::vector<size_t> numbers_;
  std::vector<MetOnce> seen_;
  // One for each comparison.
  std::vector<MetOnce> compared_;
  std::vector<Truth> truths_;
  std::string detail_;
};

}  // namespace

template <>
FilterFactory make_filter(const Where& settings, const FilterContext& context) {
  return [model = WhereFilter(parse_condition(settings.conditions), context)] {
    return std::make_unique<WhereFilter>(model);
  };
}

}  // namespace corpusmill
