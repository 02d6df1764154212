#include "base/unicode/utf8.h"
#include "curation/quality/rules.h"
#include "curation/quality/scanning.h"
#include "curation/words/characters.h"

namespace corpusmill::quality {
namespace {

/// Of the lines that are not blank.
struct LineTotals {
  uint64_t lines = 0;
  uint64_t with_terminal_mark = 0;
  uint64_t short_ones = 0;
  uint64_t repeated_length = 0;

  LineTotals(std::string_view text, uint64_t short_length, SeenTable& seen) {
    seen.reset(text.size() / 128);
    for (size_t start = 0; start < text.size();) {
      const std::string_view line = text.substr(start, text.find('\n', start) - start);
      start += line.size() + 1;
      if (trim_end(line).empty()) continue;
      ++lines;
      if (characters::is_terminal_mark(decode(&line[character_start(line, line.size() - 1)]).code))
        ++with_terminal_mark;
      if (line.size() <= 4 * short_length && length_of(line) <= short_length) ++short_ones;
      if (seen.is_repeat(text, line)) repeated_length += length_of(line);
    }
  }
};

class FineWebQualityRules {
 public:
  FineWebQualityRules(const FineWebQuality& settings, const ReasonsOf& reasons)
      : excuses_no_marks_(settings.line_punct_exclude_zero),
        short_length_(settings.short_line_length),
        empty_(reasons.reason("empty", "without a line that has text")),
        marks_(reasons.limit("line_punct_ratio", "with too few lines that end as a sentence",
                             settings.line_punct_thr.value_or(0.12))),
        short_lines_(
            reasons.limit("short_line_ratio", "with too many short lines", settings.short_line_thr.value_or(0.67))),
        repeats_(reasons.limit("char_dup_ratio", "with lines that are there twice",
                               settings.char_duplicates_ratio.value_or(0.01))),
        line_ends_(
            reasons.limit("list_ratio", "with too few words on each line", settings.new_line_ratio.value_or(0.3))) {}

  Finding operator()(TextAnalysis& analysis) const {
    const std::string_view text = analysis.text();
    const LineTotals totals(text, short_length_, analysis.seen);
    if (totals.lines == 0) return {empty_};
    const size_t line_ends = count_byte(text, '\n');
    const bool is_excused = excuses_no_marks_ && totals.with_terminal_mark == 0;
    for (const Finding& finding :
         {is_excused ? Finding{} : marks_.if_below(ratio(totals.with_terminal_mark, totals.lines)),
          short_lines_.if_above(ratio(totals.short_ones, totals.lines)),
          repeats_.if_above(ratio(totals.repeated_length, length_of(text) - line_ends))}) {
      if (finding) return finding;
    }
    // With this many words the rule cannot fire. Two are added, so that no rounding matters.
    const double enough = line_ends_.threshold > 0 ? static_cast<double>(line_ends) / line_ends_.threshold + 2 : 1e18;
    return line_ends_.if_above(ratio(line_ends, analysis.count_words(static_cast<size_t>(std::min(enough, 1e18)))));
  }

 private:
  bool excuses_no_marks_;
  uint64_t short_length_;
  const Reason* empty_;
  Limit marks_;
  Limit short_lines_;
  Limit repeats_;
  Limit line_ends_;
};

}  // namespace

Rules rules_of(const FineWebQuality& settings, FilterLedger& ledger) {
  return FineWebQualityRules(settings, {"fineweb-quality", ledger});
}

}  // namespace corpusmill::quality
