#include <fmt/ranges.h>

#include "base/strings.h"
#include "curation/evaluation/evaluation_set.h"

namespace corpusmill {
namespace {

/// With more files than this, those that are alike share a note.
constexpr size_t kMostSetNotes = 10;

std::string first_names(const std::vector<std::string>& names, size_t most) {
  const size_t shown = std::min(names.size(), most);
  return fmt::format("{}{}", fmt::join(std::span(names).first(shown), ", "), names.size() > shown ? " and others" : "");
}

std::string what_was_taken(const EvaluationSet& set) {
  using enum EvaluationRecord::Kind;
  if (set.kinds.size() != 1) return "";
  switch (*set.kinds.begin()) {
    case paragraph:
      return " (the lines of plain text)";
    case sentence:
      return " (the sentences of CoNLL)";
    case document:
      return " (whole documents)";
    default:
      return set.fields.empty() ? " (whole records)" : fmt::format(" (from {})", first_names(set.fields, 12));
  }
}

struct AlikeSets {
  std::string taken;
  std::vector<const EvaluationSet*> sets;

  std::string note(uint64_t words) const {
    EvaluationSet all;
    for (const EvaluationSet* set : sets) {
      all.texts += set->texts;
      all.too_short += set->too_short;
      all.only_joined += set->only_joined;
    }
    std::string text = fmt::format("{}: {}{} {} {}{}", Decontaminate::kSetsKey, sets.front()->name,
                                   sets.size() > 1 ? " and " + count_of(sets.size() - 1, "other file") : "",
                                   sets.size() > 1 ? "have" : "has", count_of(all.texts, "text"), taken);
    if (all.too_short > 0) {
      text += fmt::format(". Not protected: {} with fewer than {} words or no letter", all.too_short, words);
    }
    if (all.only_joined > 0) {
      text += fmt::format(". Found only where several fields or lines are quoted in order: {} with none of {} words",
                          all.only_joined, words);
    }
    return text;
  }
};

}  // namespace

std::vector<std::string> evaluation_notes(std::span<const EvaluationSet> sets, uint64_t words) {
  std::vector<AlikeSets> groups;
  std::vector<std::string> idle;
  for (const EvaluationSet& set : sets) {
    if (set.runs == 0) idle.push_back(set.name);
    const std::string taken = what_was_taken(set);
    const auto alike = std::ranges::find(groups, taken, &AlikeSets::taken);
    if (sets.size() > kMostSetNotes && alike != groups.end()) {
      alike->sets.push_back(&set);
    } else if (groups.size() < kMostSetNotes) {
      groups.push_back({taken, {&set}});
    } else {
      groups.back().taken = "";
      groups.back().sets.push_back(&set);
    }
  }
  std::vector<std::string> notes;
  for (const AlikeSets& group : groups) notes.push_back(group.note(words));
  if (!idle.empty()) {
    notes.push_back(
        fmt::format("{}: nothing is protected in {}: {}. A lower filter.decontaminate_words finds shorter texts",
                    Decontaminate::kSetsKey, count_of(idle.size(), "file"), first_names(idle, 5)));
  }
  return notes;
}

}  // namespace corpusmill
