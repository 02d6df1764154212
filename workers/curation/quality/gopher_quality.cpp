#include <bitset>
#include <set>

#include "base/strings.h"
#include "base/unicode/utf8.h"
#include "curation/quality/rules.h"
#include "curation/quality/scanning.h"
#include "curation/words/characters.h"

namespace corpusmill::quality {
namespace {

struct WordKinds {
  /// Those that are not all punctuation.
  uint64_t real = 0;
  uint64_t real_length = 0;
  uint64_t with_letter = 0;

  explicit WordKinds(const WordList& words) {
    const characters::ClassTable& classes = characters::ClassTable::get();
    constexpr characters::Classes kPunctuation = characters::kBasicPunctuation | characters::kTerminalMark;
    uint64_t letters = 0;
    uint64_t marks = 0;
    uint64_t marks_length = 0;
    for (size_t index = 0; index < words.size(); ++index) {
      const std::string_view word = words[index];
      const Character first = decode(word.data());
      auto has_letter = static_cast<unsigned>((classes[first.code] & characters::kLetter) != 0);
      auto is_marks = static_cast<unsigned>((classes[first.code] & kPunctuation) != 0);
      // The first character nearly always settles it, so this is the only branch, and it is predictable.
      if ((has_letter ^ 1U) * (word.size() - first.size) != 0) [[unlikely]] {
        for_each_character(word, [&](char32_t code, std::string_view /*bytes*/) {
          if ((classes[code] & characters::kLetter) != 0) has_letter = 1;
          if ((classes[code] & kPunctuation) == 0) is_marks = 0;
        });
        if (is_marks != 0) marks_length += length_of(word) - 1;
      }
      letters += has_letter;
      marks += is_marks;
    }
    real = words.size() - marks;
    real_length = length_of(words.joined()) - marks - marks_length;
    with_letter = letters;
  }
};

class StopWords {
 public:
  explicit StopWords(const std::vector<std::string>& given) {
    for (const std::string& word : given) {
      if (!word.empty()) might_hold_.set(slot_of(*words_.insert(word).first));
    }
  }

  size_t size() const { return words_.size(); }

  /// How many different ones occur, up to `enough`.
  size_t count_in(const WordList& words, size_t enough) const {
    std::vector<const std::string*> found;
    for (size_t index = 0; index < words.size() && found.size() < enough; ++index) {
      if (!might_hold_[slot_of(words[index])]) continue;
      const auto known = words_.find(words[index]);
      if (known != words_.end() && std::ranges::count(found, &*known) == 0) found.push_back(&*known);
    }
    return found.size();
  }

 private:
  static size_t slot_of(std::string_view word) { return word.size() % 16 * 256 + static_cast<uint8_t>(word.back()); }

  std::set<std::string, std::less<>> words_;
  std::bitset<4096> might_hold_;
};

class GopherQualityRules {
 public:
  GopherQualityRules(const GopherQuality& settings, const ReasonsOf& reasons)
      : stop_words_(settings.stop_words.value_or(
            std::vector<std::string>{"the", "be", "to", "of", "and", "that", "have", "with"})) {
    const auto limit = [&reasons](std::string_view name, std::string_view words, auto threshold) {
      return reasons.limit(name, words, threshold).off_at_zero();
    };
    fewest_words_ = limit("gopher_short_doc", "with too few words", settings.min_doc_words);
    most_words_ = limit("gopher_long_doc", "with too many words", settings.max_doc_words);
    least_mean_ =
        limit("gopher_below_avg_threshold", "with words that are too short", settings.min_avg_word_length.value_or(3));
    greatest_mean_ =
        limit("gopher_above_avg_threshold", "with words that are too long", settings.max_avg_word_length.value_or(10));
    hashes_ = limit("gopher_too_many_hashes", "with too many # signs", settings.max_symbol_word_ratio);
    ellipses_ = limit("gopher_too_many_ellipsis", "with too many ellipses", settings.max_symbol_word_ratio);
    bullets_ = limit("gopher_too_many_bullets", "with too many bullet points", settings.max_bullet_lines_ratio);
    end_ellipses_ = limit("gopher_too_many_end_ellipsis", "with too many lines that end in an ellipsis",
                          settings.max_ellipsis_lines_ratio);
    letters_ = limit("gopher_below_alpha_threshold", "with too many words that have no letter",
                     settings.max_non_alpha_words_ratio.value_or(0.8));
    fewest_stop_words_ = limit("gopher_enough_stop_words", "with too few stop words", settings.min_stop_words);
    if (stop_words_.size() < settings.min_stop_words) {
      throw Error(Cause::usage,
                  "gopher-quality needs {} of its {}, so it would drop every document. Add to "
                  "filter.gopher_quality.stop_words, or lower filter.gopher_quality.min_stop_words",
                  settings.min_stop_words, count_of(stop_words_.size(), "stop word"));
    }
  }

  Finding operator()(TextAnalysis& analysis) const {
    const std::string_view text = analysis.text();
    const WordList& words = analysis.words();
    const WordKinds kinds(words);
    const double mean_length = ratio(kinds.real_length, kinds.real);
    for (const Finding& finding :
         {fewest_words_.if_below(static_cast<double>(kinds.real)),
          most_words_.if_above(static_cast<double>(kinds.real)), least_mean_.if_below(mean_length),
          greatest_mean_.if_above(mean_length), hashes_.if_above(ratio(count_byte(text, '#'), words.size())),
          ellipses_.if_above(ratio(count_part(text, "...") + count_part(text, "…"), words.size())), judge_lines(text),
          letters_.if_below(ratio(kinds.with_letter, words.size()))}) {
      if (finding) return finding;
    }
    const auto enough = static_cast<size_t>(fewest_stop_words_.threshold);
    return fewest_stop_words_.if_below(static_cast<double>(stop_words_.count_in(words, enough)));
  }

 private:
  Finding judge_lines(std::string_view text) const {
    uint64_t lines = 0;
    uint64_t bullets = 0;
    uint64_t ellipses = 0;
    for (; !text.empty(); ++lines) {
      const std::string_view line = trim(take_broad_line(text));
      if (line.starts_with('-') || line.starts_with("•")) ++bullets;
      if (line.ends_with("...") || line.ends_with("…")) ++ellipses;
    }
    if (const Finding finding = bullets_.if_above(ratio(bullets, lines))) return finding;
    return end_ellipses_.if_above(ratio(ellipses, lines));
  }

  StopWords stop_words_;
  Limit fewest_words_;
  Limit most_words_;
  Limit least_mean_;
  Limit greatest_mean_;
  Limit hashes_;
  Limit ellipses_;
  Limit bullets_;
  Limit end_ellipses_;
  Limit letters_;
  Limit fewest_stop_words_;
};

}  // namespace

Rules rules_of(const GopherQuality& settings, FilterLedger& ledger) {
  return GopherQualityRules(settings, {"gopher-quality", ledger});
}

}  // namespace corpusmill::quality
