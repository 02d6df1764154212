#include "base/strings.h"
#include "base/unicode/utf8.h"
#include "curation/filter.h"
#include "curation/fineweb2_config.h"
#include "curation/quality/rules.h"

namespace corpusmill {
namespace {

/// What the user gave always wins.
template <typename T>
void unless_given(std::optional<T>& setting, std::type_identity_t<T> value) {
  if (!setting) setting = std::move(value);
}

std::string n_gram_setting(const std::vector<NGramLimit>& limits) {
  std::string text;
  for (const auto [n, threshold] : limits) text += fmt::format("{}{}:{}", text.empty() ? "" : ",", n, threshold);
  return text;
}

/// `--set` gives `der,die,das` as a list of one item.
QualityFilters with_parted_stop_words(QualityFilters settings) {
  if (auto& words = settings.gopher_quality.stop_words; words && words->size() == 1) {
    words = split(words->front(), ',');
    for (std::string& word : *words) word = std::string(trim(word));
  }
  return settings;
}

QualityFilters with_config(QualityFilters settings, const FineWeb2Config& config) {
  unless_given(settings.gopher_repetition.dup_line_frac, config.dup_line_frac);
  unless_given(settings.gopher_repetition.top_n_grams, n_gram_setting(config.top_n_grams));
  unless_given(settings.gopher_repetition.dup_n_grams, n_gram_setting(config.dup_n_grams));
  unless_given(settings.fineweb_quality.line_punct_thr, config.line_punct_thr);
  unless_given(settings.fineweb_quality.new_line_ratio, config.new_line_ratio);
  unless_given(settings.gopher_quality.min_avg_word_length, config.min_avg_word_length);
  unless_given(settings.gopher_quality.max_avg_word_length, config.max_avg_word_length);
  unless_given(settings.gopher_quality.max_non_alpha_words_ratio, config.max_non_alpha_words_ratio);
  unless_given(settings.gopher_quality.stop_words, config.stopwords);
  return settings;
}

/// The rules that one of the names after --filter stands for.
std::vector<quality::Rules> quality_rules_named(std::string_view name, QualityFilters settings,
                                                const std::optional<FineWeb2Config>& config, FilterLedger& ledger) {
  const auto in_order = [&ledger](const auto&... filters) {
    return std::vector<quality::Rules>{quality::rules_of(filters, ledger)...};
  };
  if (name == "c4") return in_order(settings.c4);
  if (name == "fineweb") {
    unless_given(settings.c4.filter_no_terminal_punct, false);
    return in_order(settings.gopher_repetition, settings.gopher_quality, settings.c4, settings.fineweb_quality);
  }
  if (config) settings = with_config(std::move(settings), *config);
  if (name == "gopher-repetition") return in_order(settings.gopher_repetition);
  if (name == "gopher-quality") return in_order(settings.gopher_quality);
  if (name == "fineweb-quality") return in_order(settings.fineweb_quality);
  if (name != "fineweb2") throw Error(Cause::usage, "there is no filter {}. Use a newer corpusmill", name);
  if (!config) {
    throw Error(Cause::usage,
                "--filter fineweb2 needs a language's thresholds. Give --filter-config a file from configs/ of "
                "huggingface/fineweb-2, or that folder and --language. For English, use --filter fineweb");
  }
  unless_given(settings.gopher_repetition.dup_para_frac, 0);
  unless_given(settings.gopher_repetition.dup_para_char_frac, 0);
  unless_given(settings.gopher_repetition.dup_line_char_frac, 0);
  unless_given(settings.fineweb_quality.short_line_thr, 1);
  unless_given(settings.fineweb_quality.char_duplicates_ratio, 0.1);
  return in_order(settings.gopher_repetition, settings.fineweb_quality, settings.gopher_quality);
}

/// For `el`, `el-GR`, `ell_Grek` or `ell_Grek.yml`.
bool names_greek(std::string_view language) {
  const std::string code = ascii_lowercase(language.substr(0, language.find_first_of("_-.")));
  return code == "el" || code == "ell";
}

class QualityFilter final : public Filter {
 public:
  QualityFilter(std::vector<quality::Rules> chain, bool is_greek) : chain_(std::move(chain)), analysis_(is_greek) {}

  void start_batch() override { rewritten_.clear(); }

  Finding apply(Candidate& candidate) override {
    analysis_.start(candidate.text);
    for (const quality::Rules& rules : chain_) {
      if (const Finding finding = rules(analysis_)) return finding;
    }
    candidate.text = analysis_.text();
    if (auto storage = analysis_.take_rewritten()) rewritten_.push_back(std::move(*storage));
    return {};
  }

 private:
  std::vector<quality::Rules> chain_;
  quality::TextAnalysis analysis_;
  std::vector<Buffer<char>> rewritten_;
};

}  // namespace

template <>
FilterFactory make_filter(const QualityFilters& settings, const FilterContext& context) {
  std::optional<FineWeb2Config> config;
  bool is_greek = names_greek(context.language);
  if (!settings.config.empty()) {
    const fs::path path = context.files(std::string(kFilterConfigSetting.key)).front().path;
    config = FineWeb2Config::read(path);
    is_greek = is_greek || names_greek(path.filename().string());
  }
  std::vector<quality::Rules> chain;
  for (const std::string& name : settings.names) {
    std::ranges::move(quality_rules_named(name, with_parted_stop_words(settings), config, context.ledger),
                      std::back_inserter(chain));
  }
  return [chain, is_greek] { return std::make_unique<QualityFilter>(chain, is_greek); };
}

}  // namespace corpusmill
