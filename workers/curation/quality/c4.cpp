#include <unicode/locid.h>
#include <unicode/unistr.h>

#include "base/unicode/utf8.h"
#include "curation/quality/rules.h"
#include "curation/quality/scanning.h"
#include "curation/words/characters.h"

namespace corpusmill::quality {
namespace {

/// Calls `is_enough(length)` for each run between spaces, and says whether that became true.
bool any_field(std::string_view line, const auto& is_enough) {
  const characters::ClassTable& classes = characters::ClassTable::get();
  size_t length = 0;
  for (size_t at = 0; at < line.size();) {
    const Character character = decode(&line[at]);
    at += character.size;
    if ((classes[character.code] & characters::kSpace) == 0) {
      ++length;
    } else if (length > 0 && is_enough(std::exchange(length, 0))) {
      return true;
    }
  }
  return length > 0 && is_enough(length);
}

bool has_field_longer_than(std::string_view line, size_t most) {
  // Such a field covers a whole window of half its size, so most lines need only a glance at each window.
  const size_t window = std::max<size_t>(most / 2, 1);
  for (size_t at = 0; line.size() > most && at + window <= line.size(); at += window) {
    if (line.substr(at, window).find(' ') != std::string_view::npos) continue;
    return any_field(line, [most](size_t length) { return length > most; });
  }
  return false;
}

/// The size of the citation at the start of `text`, which is `[`, or 0.
size_t citation_size(std::string_view text) {
  for (const std::string_view citation : {"[edit]", "[citation needed]"}) {
    if (text.starts_with(citation)) return citation.size();
  }
  size_t at = 1;
  while (at < text.size() && characters::is_digit(decode(&text[at]).code)) at += decode(&text[at]).size;
  return at < text.size() && text[at] == ']' ? at + 1 : 0;
}

void append_without_citations(std::string_view line, Buffer<char>& out) {
  for (size_t bracket = line.find('['); bracket != std::string_view::npos; bracket = line.find('[')) {
    const size_t size = citation_size(line.substr(bracket));
    out.append(line.substr(0, size == 0 ? bracket + 1 : bracket));
    line.remove_prefix(bracket + std::max<size_t>(size, 1));
  }
  out.append(line);
}

bool ends_as_sentence(std::string_view line) {
  return !line.empty() && std::string_view(".?!\"'").find(line.back()) != std::string_view::npos &&
         !line.ends_with("...");
}

std::string unicode_lowercase(std::string_view text) {
  std::string lowered;
  return icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()).toUTF8String(lowered);
}

/// Leaves other letters as they are, which is enough to look for ASCII.
void lower_ascii(std::string_view padded_text, Buffer<char>& out) {
  using Bytes = uint8_t __attribute__((vector_size(16)));
  out.resize(padded_text.size());
  for (size_t at = 0; at < padded_text.size(); at += sizeof(Bytes)) {
    auto bytes = load<Bytes>(&padded_text[at]);
    bytes = bytes - 'A' < 26 ? bytes + 32 : bytes;
    std::memcpy(&out[at], &bytes, sizeof bytes);
  }
}

class C4Rules {
 public:
  C4Rules(const C4Quality& settings, const ReasonsOf& reasons)
      : settings_(settings),
        lorem_ipsum_(reasons.reason("lorem_ipsum", "with \"lorem ipsum\"")),
        curly_bracket_(reasons.reason("curly_bracket", "with a curly bracket")),
        sentences_(reasons.limit("too_few_sentences", "with too few sentences", settings.min_num_sentences)) {
    if (!settings.filter_policy) return;
    for (const std::string& phrase : settings.policy_phrases.value_or(std::vector<std::string>{
             "terms of use", "privacy policy", "cookie policy", "uses cookies", "use of cookies", "use cookies"})) {
      if (!phrase.empty()) policy_phrases_.push_back(unicode_lowercase(phrase));
      has_only_ascii_phrases_ = has_only_ascii_phrases_ && std::ranges::all_of(phrase, is_ascii);
    }
  }

  Finding operator()(TextAnalysis& analysis) const {
    std::string_view rest = analysis.text();
    // Only the Kelvin sign and the dotted capital I become ASCII in lower case.
    const bool ascii_is_enough = has_only_ascii_phrases_ && !has_part(rest, "\u212A") && !has_part(rest, "\u0130");
    Buffer<char> kept;
    kept.spare(rest.size() + 1);
    size_t kept_lines = 0;
    while (!rest.empty()) {
      const std::string_view given = trim(take_broad_line(rest));
      if (!has_sound_fields(given)) continue;
      const size_t start = kept.size();
      settings_.remove_citations ? append_without_citations(given, kept) : kept.append(given);
      const LineVerdict verdict = judge_line(kept.bytes().substr(start), ascii_is_enough, analysis.lowered);
      if (verdict.drops_document != nullptr) return {verdict.drops_document};
      if (verdict.keeps_line) {
        kept.push_back('\n');
        ++kept_lines;
      } else {
        kept.resize(start);
      }
    }
    if (const Finding finding = judge_sentences(kept.bytes(), kept_lines, analysis)) return finding;
    const std::string_view text = trim(kept.bytes());
    analysis.rewrite(std::move(kept), text);
    return {};
  }

 private:
  struct LineVerdict {
    bool keeps_line = false;
    const Reason* drops_document = nullptr;
  };

  bool has_sound_fields(std::string_view line) const {
    if (settings_.max_word_length > 0 && has_field_longer_than(line, settings_.max_word_length)) return false;
    uint64_t missing = settings_.min_words_per_line;
    return missing == 0 || any_field(line, [&missing](size_t /*length*/) { return --missing == 0; });
  }

  LineVerdict judge_line(std::string_view line, bool ascii_is_enough, Buffer<char>& lowered) const {
    if (settings_.filter_no_terminal_punct.value_or(true) && !ends_as_sentence(line)) return {};
    lowered.clear();
    ascii_is_enough ? lower_ascii(line, lowered) : lowered.append(unicode_lowercase(line));
    const auto has = [&lowered](std::string_view phrase) { return has_part(lowered.bytes(), phrase); };
    if (settings_.filter_lorem_ipsum && has("lorem ipsum")) return {.drops_document = lorem_ipsum_};
    if (settings_.filter_javascript && has("javascript")) return {};
    if (settings_.filter_curly_bracket && has("{")) return {.drops_document = curly_bracket_};
    return {.keeps_line = std::ranges::none_of(policy_phrases_, has)};
  }

  /// Each line is at least one sentence, so ICU is asked only while that is not enough.
  Finding judge_sentences(std::string_view lines, size_t sentences, TextAnalysis& analysis) const {
    while (!lines.empty() && sentences < settings_.min_num_sentences) {
      sentences += analysis.count_sentences(take_broad_line(lines), settings_.min_num_sentences - sentences + 1) - 1;
    }
    return sentences_.if_below(static_cast<double>(sentences));
  }

  C4Quality settings_;
  const Reason* lorem_ipsum_;
  const Reason* curly_bracket_;
  Limit sentences_;
  std::vector<std::string> policy_phrases_;
  bool has_only_ascii_phrases_ = true;
};

}  // namespace

Rules rules_of(const C4Quality& settings, FilterLedger& ledger) { return C4Rules(settings, {"c4", ledger}); }

}  // namespace corpusmill::quality
