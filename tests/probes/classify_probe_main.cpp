// fastText and masking on their own, for tests and benchmarks. TEXTS is a file of JSON strings, one to a line.
//   classify-probe scores TEXTS MODEL              prints the labels, and then each text's scores, as JSON lists
//   classify-probe unexpanded-scores TEXTS MODEL   the same, with a quantized matrix used as a large one is
//   classify-probe time-scores TEXTS MODEL         prints the CPU time for one pass with a cold cache
//   classify-probe time-masking TEXTS              the same for masking
#include <fmt/ranges.h>

#include <fstream>

#include "base/json.h"
#include "curation/fasttext/scorer.h"
#include "curation/personal_data.h"
#include "probe.h"

namespace corpusmill {
namespace {

std::vector<Buffer<char>> read_texts(const fs::path& path) {
  std::vector<Buffer<char>> texts;
  std::ifstream lines(path);
  for (std::string line; std::getline(lines, line);) {
    texts.emplace_back().append(Json::parse(line).get_ref<const std::string&>());
  }
  return texts;
}

double time_of(const auto& work) {
  const double started = cpu_seconds();
  work();
  return cpu_seconds() - started;
}

void time_masking(std::span<const Buffer<char>> texts) {
  size_t matches = 0;
  const double seconds = time_of([&] {
    for (const Buffer<char>& text : texts) {
      Buffer<char> without_emails;
      Buffer<char> without_addresses;
      matches += mask_emails(text.bytes(), without_emails);
      matches += mask_addresses((without_emails.empty() ? text : without_emails).bytes(), without_addresses);
    }
  });
  fmt::println("{}", Json{{"seconds", seconds}, {"matches", matches}}.dump());
}

void time_scoring(std::span<const Buffer<char>> texts, const fs::path& path) {
  std::optional<fasttext::Scorer> scorer;
  const double loading = time_of([&] { scorer.emplace(std::make_shared<fasttext::Model>(path)); });
  const double seconds = time_of([&] {
    for (const Buffer<char>& text : texts) scorer->scores(text.bytes());
  });
  fmt::println("{}", Json{{"seconds", seconds}, {"loading_seconds", loading}}.dump());
}

void print_scores(std::span<const Buffer<char>> texts, const fs::path& path, uint64_t largest_expansion) {
  fasttext::Scorer scorer(std::make_shared<fasttext::Model>(path, largest_expansion));
  fmt::println("{}", Json(scorer.model().labels()).dump());
  for (const Buffer<char>& text : texts) fmt::println("{}", scorer.scores(text.bytes()));
}

void probe(const std::vector<std::string>& arguments) {
  const std::string& mode = arguments.at(0);
  const std::vector<Buffer<char>> texts = read_texts(arguments.at(1));
  if (mode == "time-masking") {
    time_masking(texts);
  } else if (mode == "time-scores") {
    time_scoring(texts, arguments.at(2));
  } else {
    print_scores(texts, arguments.at(2), mode == "scores" ? fasttext::Model::kLargestExpansion : 0);
  }
}

}  // namespace
}  // namespace corpusmill

int main(int argc, char** argv) { return corpusmill::probe_main(argc, argv, corpusmill::probe); }
