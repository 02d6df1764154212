#pragma once

#include <algorithm>

#include "contract/filter_phase.h"

// The settings of --filter. One that is optional takes its value from the chain or the language's config unless the
// user gives it, and otherwise from the filter's own file.
namespace corpusmill {

struct GopherRepetition {
  std::optional<double> dup_para_frac;
  std::optional<double> dup_para_char_frac;
  std::optional<double> dup_line_frac;
  std::optional<double> dup_line_char_frac;
  std::optional<std::string> top_n_grams;
  std::optional<std::string> dup_n_grams;

  void fields(Fields& list, bool applies) {
    list.setting({"filter.gopher_repetition.dup_para_frac",
                  "The largest share of paragraphs that are repeats; usually 0.3, and 0 is off", 0, 1},
                 dup_para_frac, applies);
    list.setting({"filter.gopher_repetition.dup_para_char_frac",
                  "The largest share of the text in repeated paragraphs; usually 0.2, and 0 is off", 0, 1},
                 dup_para_char_frac, applies);
    list.setting({"filter.gopher_repetition.dup_line_frac",
                  "The largest share of lines that are repeats; usually 0.3, and 0 is off", 0, 1},
                 dup_line_frac, applies);
    list.setting({"filter.gopher_repetition.dup_line_char_frac",
                  "The largest share of the text in repeated lines; usually 0.2, and 0 is off", 0, 1},
                 dup_line_char_frac, applies);
    list.setting({"filter.gopher_repetition.top_n_grams",
                  "The largest share of the text in its most frequent run of n words; usually `2:0.2,3:0.18,4:0.16`"},
                 top_n_grams, applies);
    list.setting({"filter.gopher_repetition.dup_n_grams",
                  "The largest share of the text in repeated runs of n words; usually `5:0.15,6:0.14` up to `10:0.1`"},
                 dup_n_grams, applies);
  }
};

struct GopherQuality {
  uint64_t min_doc_words = 50;
  uint64_t max_doc_words = 100000;
  std::optional<double> min_avg_word_length;
  std::optional<double> max_avg_word_length;
  double max_symbol_word_ratio = 0.1;
  double max_bullet_lines_ratio = 0.9;
  double max_ellipsis_lines_ratio = 0.3;
  std::optional<double> max_non_alpha_words_ratio;
  uint64_t min_stop_words = 2;
  std::optional<std::vector<std::string>> stop_words;

  void fields(Fields& list, bool applies) {
    list.setting({"filter.gopher_quality.min_doc_words", "The fewest words that are not punctuation"}, min_doc_words,
                 applies);
    list.setting({"filter.gopher_quality.max_doc_words", "The most words that are not punctuation; 0 is off"},
                 max_doc_words, applies);
    list.setting({"filter.gopher_quality.min_avg_word_length", "The least mean length of those words; usually 3"},
                 min_avg_word_length, applies);
    list.setting({"filter.gopher_quality.max_avg_word_length",
                  "The greatest mean length of those words; usually 10, and 0 is off"},
                 max_avg_word_length, applies);
    list.setting(
        {"filter.gopher_quality.max_symbol_word_ratio", "The most `#`, and the most ellipses, for each word; 0 is off"},
        max_symbol_word_ratio, applies);
    list.setting({"filter.gopher_quality.max_bullet_lines_ratio",
                  "The largest share of lines that start with a bullet; 0 is off", 0, 1},
                 max_bullet_lines_ratio, applies);
    list.setting({"filter.gopher_quality.max_ellipsis_lines_ratio",
                  "The largest share of lines that end in an ellipsis; 0 is off", 0, 1},
                 max_ellipsis_lines_ratio, applies);
    list.setting({"filter.gopher_quality.max_non_alpha_words_ratio",
                  "Despite datatrove's name, the smallest share of words that have a letter; usually 0.8", 0, 1},
                 max_non_alpha_words_ratio, applies);
    list.setting({"filter.gopher_quality.min_stop_words", "The fewest different stop words"}, min_stop_words, applies);
    list.setting(
        {"filter.gopher_quality.stop_words", "The stop words, as in `der,die,das`; usually eight English ones"},
        stop_words, applies && min_stop_words > 0);
  }
};

struct C4Quality {
  uint64_t max_word_length = 1000;
  bool remove_citations = true;
  std::optional<bool> filter_no_terminal_punct;
  uint64_t min_words_per_line = 3;
  bool filter_lorem_ipsum = true;
  bool filter_javascript = true;
  bool filter_curly_bracket = true;
  bool filter_policy = true;
  std::optional<std::vector<std::string>> policy_phrases;
  uint64_t min_num_sentences = 5;

  void fields(Fields& list, bool applies) {
    list.setting({"filter.c4.max_word_length", "Remove a line that has a longer run without spaces; 0 is off"},
                 max_word_length, applies);
    list.setting({"filter.c4.remove_citations", "Delete `[1]`, `[edit]` and `[citation needed]`"}, remove_citations,
                 applies);
    list.setting({"filter.c4.filter_no_terminal_punct",
                  "Remove a line that does not end as a sentence; usually true, but false in `fineweb`"},
                 filter_no_terminal_punct, applies);
    list.setting({"filter.c4.min_words_per_line", "Remove a line that has fewer words between spaces"},
                 min_words_per_line, applies);
    list.setting({"filter.c4.filter_lorem_ipsum", "Drop a document that has `lorem ipsum`"}, filter_lorem_ipsum,
                 applies);
    list.setting({"filter.c4.filter_javascript", "Remove a line that has `javascript`"}, filter_javascript, applies);
    list.setting({"filter.c4.filter_curly_bracket", "Drop a document that has `{`"}, filter_curly_bracket, applies);
    list.setting({"filter.c4.filter_policy", "Remove a line that has a policy phrase"}, filter_policy, applies);
    list.setting({"filter.c4.policy_phrases", "Those phrases, as a JSON list; usually six, such as `terms of use`"},
                 policy_phrases, applies && filter_policy);
    list.setting({"filter.c4.min_num_sentences", "The fewest sentences in the lines that are left"}, min_num_sentences,
                 applies);
  }
};

struct FineWebQuality {
  std::optional<double> line_punct_thr;
  bool line_punct_exclude_zero = false;
  std::optional<double> short_line_thr;
  uint64_t short_line_length = 30;
  std::optional<double> char_duplicates_ratio;
  std::optional<double> new_line_ratio;

  void fields(Fields& list, bool applies) {
    list.setting({"filter.fineweb_quality.line_punct_thr",
                  "The smallest share of lines that end in a terminal mark; usually 0.12", -1, 1},
                 line_punct_thr, applies);
    list.setting({"filter.fineweb_quality.line_punct_exclude_zero", "Skip that rule if no line at all ends in one"},
                 line_punct_exclude_zero, applies);
    list.setting(
        {"filter.fineweb_quality.short_line_thr", "The largest share of short lines; usually 0.67, and 1 is off", 0, 1},
        short_line_thr, applies);
    list.setting({"filter.fineweb_quality.short_line_length", "The most characters in a line that counts as short"},
                 short_line_length, applies);
    list.setting({"filter.fineweb_quality.char_duplicates_ratio",
                  "The largest share of the text in repeated lines; usually 0.01, and 1 is off", 0, 1},
                 char_duplicates_ratio, applies);
    list.setting({"filter.fineweb_quality.new_line_ratio", "The most line ends for each word; usually 0.3"},
                 new_line_ratio, applies);
  }
};

constexpr UserSetting kFilterConfigSetting{
    .key = "filter.config",
    .help = "FineWeb-2's YAML file of a language's thresholds and stop words, or a folder of them",
    .names = Names::file_of_language};

/// They are one filter, since they share their analysis of a document.
struct QualityFilters {
  static constexpr FilterPhase kPhase = FilterPhase::curation;

  std::vector<std::string> names;
  std::string config;
  GopherRepetition gopher_repetition;
  GopherQuality gopher_quality;
  C4Quality c4;
  FineWebQuality fineweb_quality;

  bool is_on() const { return !names.empty(); }
  bool has_any(std::initializer_list<std::string_view> wanted) const {
    return std::ranges::find_first_of(names, wanted) != names.end();
  }
  /// A config has nothing for `c4`, and `fineweb` keeps FineWeb's own thresholds.
  bool takes_config() const { return has_any({"gopher-repetition", "gopher-quality", "fineweb-quality", "fineweb2"}); }

  void fields(Fields& list) {
    list.setting(
        {.key = "filter.names",
         .help = "Quality filters, in order: `fineweb`, `fineweb2`, `gopher-repetition`, `gopher-quality`, `c4` "
                 "or `fineweb-quality`",
         .choices = "fineweb fineweb2 gopher-repetition gopher-quality c4 fineweb-quality"},
        names);
    list.option(kFilterConfigSetting, config, takes_config());
    gopher_repetition.fields(list, has_any({"gopher-repetition", "fineweb", "fineweb2"}));
    gopher_quality.fields(list, has_any({"gopher-quality", "fineweb", "fineweb2"}));
    c4.fields(list, has_any({"c4", "fineweb"}));
    fineweb_quality.fields(list, has_any({"fineweb-quality", "fineweb", "fineweb2"}));
  }
};

}  // namespace corpusmill
