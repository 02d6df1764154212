// --filter on its own, for tests and benchmarks. TEXTS is a JSONL file, and SETTINGS is an object of `filter.*` keys.
//   quality-probe judge TEXTS SETTINGS   prints [reason, value, threshold] for a dropped text, or else the new text
//   quality-probe time TEXTS SETTINGS    prints the CPU time of one pass from memory, and how many texts it kept
//   quality-probe words TEXTS            prints each text's words
//   quality-probe classes                prints the code points of each class of characters

#include "corpus/corpus_reader.h"
#include "curation/filter.h"
#include "curation/words/characters.h"
#include "curation/words/word_breaker.h"
#include "probe.h"

namespace corpusmill {
namespace {

void for_each_batch(const fs::path& path, const std::function<void(std::span<const Document>)>& visit) {
  Pipeline pipeline;
  CorpusReader reader(std::vector{path}, ReadOptions{}, pipeline);
  for (Batch batch; reader.next(batch);) visit(batch.documents());
}

void print_classes() {
  Json classes;
  for (char32_t code = 0; code < 0x110000; ++code) {
    for (const auto& [name, members] :
         {std::pair("space", characters::kSpace), std::pair("letter", characters::kLetter),
          std::pair("digit", characters::kDigit), std::pair("basic_punctuation", characters::kBasicPunctuation),
          std::pair("terminal_mark", characters::kTerminalMark)}) {
      if (characters::is_in(members, code)) classes[name].push_back(static_cast<uint32_t>(code));
    }
  }
  fmt::println("{}", classes.dump());
}

void print_words(const fs::path& path) {
  WordBreaker breaker;
  Buffer<WordSpan> spans;
  for_each_batch(path, [&](std::span<const Document> documents) {
    for (const Document& document : documents) {
      breaker.cut(document.text, spans);
      Json words = Json::array();
      for (const WordSpan span : spans) words.push_back(document.text.substr(span.start, span.size));
      fmt::println("{}", words.dump());
    }
  });
}

void judge(const fs::path& path, const Json& given, bool is_timed) {
  const auto settings = from_values<QualityFilters>(given);
  ReadOptions reading;
  FilterLedger ledger;
  FilterContext context{0, reading, {}, ledger, given.value("filter.language", "")};
  context.given["filter.config"].emplace_back().path = settings.config;
  const auto filter = make_filter(settings, context)();
  double seconds = 0;
  uint64_t kept = 0;
  for_each_batch(path, [&](std::span<const Document> documents) {
    const double started = cpu_seconds();
    filter->start_batch();
    for (const Document& document : documents) {
      Candidate candidate{document.text, &document};
      const Finding finding = filter->apply(candidate);
      if (!finding) ++kept;
      if (is_timed) continue;
      fmt::println(
          "{}", (finding ? Json{finding.reason->name, finding.value, finding.threshold} : Json(candidate.text)).dump());
    }
    seconds += cpu_seconds() - started;
  });
  if (is_timed) {
    fmt::println("{}", Json{{"seconds", seconds}, {"kept", kept}}.dump());
  }
}

void probe(const std::vector<std::string>& arguments) {
  if (arguments.at(0) == "classes") {
    print_classes();
  } else if (arguments.at(0) == "words") {
    print_words(arguments.at(1));
  } else {
    judge(arguments.at(1), Json::parse(arguments.at(2)), arguments.at(0) == "time");
  }
}

}  // namespace
}  // namespace corpusmill

int main(int argc, char** argv) { return corpusmill::probe_main(argc, argv, corpusmill::probe); }
