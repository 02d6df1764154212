#include "curation/evaluation/evaluation_set.h"

#include <fmt/ranges.h>

#include "base/strings.h"
#include "base/unicode/utf8.h"
#include "corpus/decompress.h"
#include "corpus/fields.h"
#include "corpus/scanning.h"
#include "curation/words/characters.h"

namespace corpusmill {
namespace {

bool has_some_letter(std::string_view word) {
  for (size_t at = 0; at < word.size();) {
    const Character character = decode(&word[at]);
    if (characters::is_letter(character.code)) return true;
    at += character.size;
  }
  return false;
}

void remember_field(const std::string& field, std::vector<std::string>& fields) {
  // The keys of an object may be ids.
  constexpr size_t kMostFields = 40;
  if (!field.empty() && fields.size() < kMostFields && !is_among(field, fields)) fields.push_back(field);
}

class SetLoader {
 public:
  SetLoader(const Source& file, const Decontaminate& settings, Buffer<uint64_t>& hashes)
      : settings_(settings), shingler_(contamination_shingler(settings)), hashes_(hashes), set_{file.name} {
    for (const std::string& list : settings.text_fields) {
      for (const std::string& name : split(list, ',')) named_fields_.emplace_back(trim(name));
    }
  }

  void add(const EvaluationRecord& record) {
    joined_.clear();
    parts_.clear();
    for (const EvaluationRecord::String* string : wanted_strings(record)) {
      remember_field(string->field, set_.fields);
      parts_.emplace_back(joined_.size(), string->text.size());
      joined_.append(string->text);
      joined_.push_back('\n');
    }
    const uint64_t runs = store_runs();
    set_.runs += runs;
    if (record.kind == EvaluationRecord::Kind::heading) return;

    set_.kinds.insert(record.kind);
    const auto stands_alone = [this](const auto& part) { return parts_.size() == 1 || has_enough_words(part); };
    const bool counts_lines = record.kind == EvaluationRecord::Kind::paragraph;
    const uint64_t texts = counts_lines ? parts_.size() : 1;
    set_.texts += texts;
    if (runs == 0) {
      set_.too_short += texts;
    } else if (counts_lines) {
      set_.only_joined += texts - static_cast<uint64_t>(std::ranges::count_if(parts_, stands_alone));
    } else {
      set_.only_joined += std::ranges::none_of(parts_, stands_alone);
    }
  }

  EvaluationSet finish(const fs::path& path) {
    if (!named_fields_.empty() && set_.fields.empty() && !unused_fields_.empty()) {
      throw Error(Cause::usage, R"({} has no text in "{}"; it has "{}". Add one to filter.decontaminate_fields)",
                  path.string(), fmt::join(named_fields_, "\" or \""), fmt::join(unused_fields_, "\", \""));
    }
    return std::move(set_);
  }

 private:
  /// Named fields come in the order of their names, since a file with sorted keys has the answer before the question.
  std::vector<const EvaluationRecord::String*> wanted_strings(const EvaluationRecord& record) {
    const std::vector<std::string>& names = named_fields_;
    const auto name_of_field = [&](const EvaluationRecord::String* string) {
      return std::ranges::find_if(names, [&](const std::string& name) { return leads_through(string->field, name); });
    };
    std::vector<const EvaluationRecord::String*> wanted;
    for (const EvaluationRecord::String& string : record.strings) {
      // An id between a question and its answer would break the runs that cross. But a `label` may be the answer.
      const bool is_wanted = names.empty() ? !is_label_name(string.field) || words_in(string.text) > 1
                                           : string.field.empty() || name_of_field(&string) != names.end();
      if (is_wanted) {
        wanted.push_back(&string);
      } else {
        remember_field(string.field, unused_fields_);
      }
    }
    if (!names.empty()) std::ranges::stable_sort(wanted, {}, name_of_field);
    return wanted;
  }

  /// Every number becomes 0, so a run without a letter would match every table of numbers.
  uint64_t store_runs() {
    const size_t before = hashes_.size();
    uint64_t words_since_letter = settings_.words;
    for (shingler_.start(joined_.bytes()); shingler_.next();) {
      const SimpleWords& words = shingler_.words();
      const std::span<const uint64_t> runs = shingler_.hashes();
      const size_t first_end = words.size() - runs.size();
      for (size_t word = 0; word < words.size(); ++word) {
        words_since_letter = has_some_letter(words[word]) ? 0 : words_since_letter + 1;
        if (word >= first_end && words_since_letter < settings_.words) hashes_.push_back(runs[word - first_end]);
      }
    }
    return hashes_.size() - before;
  }

  bool has_enough_words(std::pair<size_t, size_t> part) {
    if (part.second < settings_.words) return false;
    for (shingler_.start(joined_.bytes().substr(part.first, part.second)); shingler_.next();) {
      if (!shingler_.hashes().empty()) return true;
    }
    return false;
  }

  const Decontaminate& settings_;
  Shingler shingler_;
  Buffer<uint64_t>& hashes_;
  EvaluationSet set_;
  std::vector<std::string> named_fields_;
  std::vector<std::string> unused_fields_;
  /// The strings of the current record, and the start and the size of each.
  Buffer<char> joined_;
  std::vector<std::pair<size_t, size_t>> parts_;
};

/// The readers suggest flags, such as --text-field, that are only for the run's input.
std::string with_own_remedy(std::string_view message, std::string_view path) {
  const size_t flag = message.find(" --", message.starts_with(path) ? path.size() : 0);
  if (flag == std::string_view::npos) return std::string(message);
  return fmt::format("{}. Save it as JSON lines in UTF-8, or leave it out",
                     message.substr(0, message.rfind(". ", flag)));
}

}  // namespace

EvaluationSet load_evaluation_set(const Source& file, const Decontaminate& settings, Buffer<uint64_t>& hashes) {
  SetLoader loader(file, settings, hashes);
  try {
    read_evaluation_set({file.path, open_decompressed(file.path), std::make_shared<fs::path>(file.path)},
                        [&loader](const EvaluationRecord& record) { loader.add(record); });
    return loader.finish(file.path);
  } catch (const Error& error) {
    // A task that meets a passing fault of the disk may be run again.
    throw Error(error.cause() == Cause::bad_input ? Cause::usage : error.cause(), "{}: {}", Decontaminate::kSetsKey,
                with_own_remedy(error.what(), file.path));
  }
}

}  // namespace corpusmill
