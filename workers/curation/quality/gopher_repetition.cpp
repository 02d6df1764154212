#include <charconv>
#include <cmath>

#include "base/strings.h"
#include "base/unicode/utf8.h"
#include "curation/fineweb2_config.h"
#include "curation/quality/rules.h"
#include "curation/quality/scanning.h"

namespace corpusmill::quality {
namespace {

std::vector<NGramLimit> parse_n_gram_limits(std::string_view key, const std::string& text) {
  std::vector<NGramLimit> limits;
  for (const std::string& pair : split(text, ',')) {
    const std::vector<std::string> halves = split(pair, ':');
    const uint64_t n = halves.size() == 2 ? parse_whole(trim(halves[0])).value_or(0) : 0;
    if (n >= 1 && n <= NGramLimit::kLongestRun) {
      const std::string_view number = trim(halves[1]);
      double& threshold = limits.emplace_back(static_cast<uint32_t>(n)).threshold;
      const auto [end, error] = std::from_chars(number.begin(), number.end(), threshold);
      if (error == std::errc() && end == number.end() && !std::isnan(threshold)) continue;
    }
    throw Error(
        Cause::usage,
        "filter.gopher_repetition.{}: \"{}\" is not n:threshold with n from 1 to {}. Write it as in 2:0.2,3:0.18", key,
        pair, NGramLimit::kLongestRun);
  }
  return limits;
}

/// The two rules for the parts of a text between runs of LF.
struct RepeatedParts {
  std::string_view separator;
  Limit share_of_parts;
  Limit share_of_text;

  Finding judge(std::string_view text, size_t whole_length, SeenTable& seen) const {
    if (!share_of_parts.is_on() && !share_of_text.is_on()) return {};
    seen.reset(text.size() / 128);
    uint64_t parts = 0;
    uint64_t repeats = 0;
    uint64_t repeated_length = 0;
    for (size_t start = 0;;) {
      const size_t end = find_part(text, separator, start);
      const std::string_view part = text.substr(start, end - start);
      ++parts;
      if (seen.is_repeat(text, part)) {
        ++repeats;
        repeated_length += length_of(part);
      }
      if (end == std::string_view::npos) break;
      start = std::min(text.find_first_not_of('\n', end), text.size());
    }
    if (const Finding finding = share_of_parts.if_above(ratio(repeats, parts))) return finding;
    return share_of_text.if_above(ratio(repeated_length, whole_length));
  }
};

struct RunLimits {
  std::vector<std::pair<size_t, Limit>> by_n;
  size_t least_n = NGramLimit::kLongestRun;

  void add(size_t n, Limit limit) {
    by_n.emplace_back(n, limit);
    least_n = std::min(least_n, n);
  }
};

class GopherRepetitionRules {
 public:
  GopherRepetitionRules(const GopherRepetition& settings, const ReasonsOf& reasons)
      : empty_(reasons.reason("empty", "without any text")) {
    const auto limit = [&reasons](std::string_view name, std::string_view words, double threshold) {
      return reasons.limit(name, words, threshold).off_at_zero();
    };
    paragraphs_ = {"\n\n",
                   limit("dup_para_frac", "with too many repeated paragraphs", settings.dup_para_frac.value_or(0.3)),
                   limit("dup_para_char_frac", "with too much text in repeated paragraphs",
                         settings.dup_para_char_frac.value_or(0.2))};
    lines_ = {
        "\n", limit("dup_line_frac", "with too many repeated lines", settings.dup_line_frac.value_or(0.3)),
        limit("dup_line_char_frac", "with too much text in repeated lines", settings.dup_line_char_frac.value_or(0.2))};
    for (const auto [n, threshold] :
         parse_n_gram_limits("top_n_grams", settings.top_n_grams.value_or("2:0.2,3:0.18,4:0.16"))) {
      top_.add(n, reasons.limit(fmt::format("top_{}_gram", n),
                                fmt::format("with too much text in one run of {}", count_of(n, "word")), threshold));
    }
    for (const auto [n, threshold] : parse_n_gram_limits(
             "dup_n_grams", settings.dup_n_grams.value_or("5:0.15,6:0.14,7:0.13,8:0.12,9:0.11,10:0.1"))) {
      duplicated_.add(n,
                      reasons.limit(fmt::format("duplicated_{}_n_grams", n),
                                    fmt::format("with too many repeated runs of {}", count_of(n, "word")), threshold));
    }
  }

  Finding operator()(TextAnalysis& analysis) const {
    const std::string_view text = analysis.text();
    if (text.empty()) return {empty_};
    const size_t length = length_of(text);
    if (const Finding finding = paragraphs_.judge(trim(text), length, analysis.seen)) return finding;
    if (const Finding finding = lines_.judge(text, length, analysis.seen)) return finding;
    if (const Finding finding = judge_top_runs(analysis, length)) return finding;
    return judge_duplicated_runs(analysis, length);
  }

 private:
  Finding judge_top_runs(TextAnalysis& analysis, size_t length) const {
    if (top_.by_n.empty()) return {};
    const WordList& words = analysis.words();
    analysis.n_grams.prepare_top(words, top_.least_n);
    for (const auto& [n, limit] : top_.by_n) {
      if (words.size() < n) continue;
      // One less, so that no rounding matters.
      const auto harmless =
          static_cast<uint64_t>(std::clamp(limit.threshold * static_cast<double>(length) - 1, 0.0, 1e18));
      if (const Finding finding = limit.if_above(ratio(analysis.n_grams.top(words, n, harmless), length)))
        return finding;
    }
    return {};
  }

  Finding judge_duplicated_runs(TextAnalysis& analysis, size_t length) const {
    if (duplicated_.by_n.empty()) return {};
    const WordList& words = analysis.words();
    analysis.n_grams.prepare_duplicated(words, duplicated_.least_n);
    for (const auto& [n, limit] : duplicated_.by_n) {
      if (const Finding finding = limit.if_above(ratio(analysis.n_grams.duplicated(words, n), length))) return finding;
    }
    return {};
  }

  const Reason* empty_;
  RepeatedParts paragraphs_;
  RepeatedParts lines_;
  RunLimits top_;
  RunLimits duplicated_;
};

}  // namespace

Rules rules_of(const GopherRepetition& settings, FilterLedger& ledger) {
  return GopherRepetitionRules(settings, {"gopher-repetition", ledger});
}

}  // namespace corpusmill::quality
