#include "base/strings.h"
#include "base/unicode/utf8.h"
#include "curation/evaluation/evaluation_set.h"
#include "curation/evaluation/run_table.h"
#include "curation/filter.h"

namespace corpusmill {
namespace {

/// What the threads share.
struct ProtectedTexts {
  std::vector<EvaluationSet> sets;
  RunTable table;
  const Reason* reason;
  /// For each set, the documents that overlap it.
  std::vector<std::atomic<uint64_t>*> documents;
};

class ContaminationFilter final : public Filter {
 public:
  ContaminationFilter(const Decontaminate& settings, std::shared_ptr<const ProtectedTexts> texts)
      : words_in_run_(settings.words),
        texts_(std::move(texts)),
        shingler_(contamination_shingler(settings)),
        last_with_owners_(texts_->table.owners().size()),
        last_with_set_(texts_->sets.size()) {}

  Finding apply(Candidate& candidate) override {
    ++document_;
    sets_found_ = 0;
    uint64_t shared_runs = 0;
    uint64_t first_shared = 0;
    uint32_t first_owners = 0;
    uint64_t runs_before = 0;
    const RunTable& table = texts_->table;
    for (shingler_.start(candidate.text); shingler_.next();) {
      table.find(shingler_.hashes(), hits_);
      for (const auto& [index, owners] : hits_) {
        if (shared_runs++ == 0) {
          first_shared = runs_before + index;
          first_owners = owners;
        }
        count_for_sets(owners);
      }
      runs_before += shingler_.hashes().size();
    }
    if (shared_runs == 0) return {};
    detail_ = fmt::format("\"{}\" is in {}{}", words_of_run(candidate.text, first_shared),
                          texts_->sets[table.owners()[first_owners].set].name,
                          sets_found_ > 1 ? ", and the text overlaps " + count_of(sets_found_ - 1, "other set") : "");
    return {texts_->reason, static_cast<double>(shared_runs), 0, detail_};
  }

 private:
  /// A document counts once for every set that it overlaps, so no set's count depends on the other sets.
  void count_for_sets(uint32_t owners) {
    while (owners != 0 && std::exchange(last_with_owners_[owners], document_) != document_) {
      const auto [set, others] = texts_->table.owners()[owners];
      if (std::exchange(last_with_set_[set], document_) != document_) {
        ++*texts_->documents[set];
        ++sets_found_;
      }
      owners = others;
    }
  }

  std::string words_of_run(std::string_view text, uint64_t first) {
    constexpr size_t kLongest = 400;
    std::string quote;
    uint64_t number = 0;
    for (shingler_.start(text); number < first + words_in_run_ && shingler_.next();) {
      const SimpleWords& words = shingler_.words();
      for (size_t index = 0; index < words.size() && number < first + words_in_run_; ++index) {
        if (number++ >= first) quote.append(quote.empty() ? "" : " ").append(words[index]);
      }
    }
    return quote.size() <= kLongest ? quote : quote.substr(0, character_start(quote, kLongest)) + "...";
  }

  uint64_t words_in_run_;
  std::shared_ptr<const ProtectedTexts> texts_;
  Shingler shingler_;
  Buffer<RunTable::Hit> hits_;
  /// Counts from 1. The next two hold the last document that met each list of owners, and each set.
  uint64_t document_ = 0;
  std::vector<uint64_t> last_with_owners_;
  std::vector<uint64_t> last_with_set_;
  uint64_t sets_found_ = 0;
  std::string detail_;
};

/// Two folders may each have a `test.jsonl`.
std::vector<Source> with_distinct_names(std::vector<Source> files) {
  std::map<std::string, size_t> uses;
  for (const Source& file : files) ++uses[file.name];
  for (Source& file : files) {
    if (uses[file.name] > 1) file.name = file.path;
  }
  return files;
}

}  // namespace

template <>
FilterFactory make_filter(const Decontaminate& settings, const FilterContext& context) {
  std::vector<EvaluationSet> sets;
  std::vector<Buffer<uint64_t>> hashes;
  std::vector<std::atomic<uint64_t>*> documents;
  for (const Source& file : with_distinct_names(context.files(Decontaminate::kSetsKey))) {
    sets.push_back(load_evaluation_set(file, settings, hashes.emplace_back()));
    documents.push_back(&context.ledger.counter("contaminated_by_" + file.name, "documents that overlap " + file.name));
  }
  RunTable table(std::move(hashes));
  if (table.size() == 0) {
    throw Error(Cause::usage,
                "{}: no text in {}{} has {} words and a letter, so nothing would be protected. Lower "
                "filter.decontaminate_words, or give other files",
                Decontaminate::kSetsKey, sets.front().name, sets.size() > 1 ? " or the other files" : "",
                settings.words);
  }
  for (std::string& note : evaluation_notes(sets, settings.words)) context.ledger.note(std::move(note));
  const Reason* reason = context.ledger.reason("contaminated", "with text from an evaluation set");
  const auto texts = std::make_shared<const ProtectedTexts>(
      ProtectedTexts{std::move(sets), std::move(table), reason, std::move(documents)});
  return [settings, texts] { return std::make_unique<ContaminationFilter>(settings, texts); };
}

}  // namespace corpusmill
