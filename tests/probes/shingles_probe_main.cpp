// Simplified words and MinHash on their own, for tests and benchmarks. TEXTS is a file of JSON strings, one to a line.
//   shingles-probe words TEXTS           prints each text's simplified words as a JSON list
//   shingles-probe keys TEXTS SEED...    prints each text's bucket keys as a JSON list, for one seed after the other
//   shingles-probe time-keys TEXTS       the CPU time for all keys, from memory and with cold tables
//   shingles-probe time-sets TEXTS SET   the same for loading an evaluation set, and for decontaminating the texts
#include <fmt/ranges.h>

#include "curation/filter_chain.h"
#include "curation/shingles/min_hash.h"
#include "probe.h"
#include "texts.h"

namespace corpusmill {
namespace {

void print_words(const Texts& texts) {
  SimpleWords words;
  for (size_t text = 0; text < texts.size(); ++text) {
    Json list = Json::array();
    for (words.start(texts[text]); words.next();) {
      for (size_t index = 0; index < words.size(); ++index) list.push_back(words[index]);
    }
    fmt::println("{}", list.dump());
  }
}

void print_keys(const Texts& texts, uint64_t seed) {
  MinHasher hasher({}, seed);
  for (size_t text = 0; text < texts.size(); ++text) {
    Buffer<BucketKey> keys;
    hasher.append_keys(texts[text], keys);
    Json list = Json::array();
    for (const BucketKey& key : keys) list.push_back(fmt::format("{:016x}{:016x}", key.high, key.low));
    fmt::println("{}", list.dump());
  }
}

void time_keys(const Texts& texts) {
  const double started = cpu_seconds();
  MinHasher hasher({}, 1);
  Buffer<BucketKey> keys;
  size_t count = 0;
  for (size_t text = 0; text < texts.size(); ++text) {
    keys.clear();
    hasher.append_keys(texts[text], keys);
    count += keys.size();
  }
  fmt::println("{}", Json{{"seconds", cpu_seconds() - started}, {"keys", count}}.dump());
}

void time_decontamination(const Texts& texts, const std::string& set) {
  Filters settings;
  std::get<Decontaminate>(settings.all).sets = {set};
  settings.files[Decontaminate::kSetsKey] = {{"set", set}};
  std::vector<Candidate> candidates;
  for (size_t text = 0; text < texts.size(); ++text) candidates.push_back({texts[text]});
  ReadOptions reading;

  const double started = cpu_seconds();
  FilterChain chain(settings, 1, reading, {});
  const double loaded = cpu_seconds();
  FilterChain::Pass(chain).run({Decontaminate::kPhase}, candidates);
  const double seconds = cpu_seconds() - loaded;
  const size_t dropped = texts.size() - candidates.size();
  fmt::println("{}", Json{{"load_seconds", loaded - started}, {"seconds", seconds}, {"dropped", dropped}}.dump());
}

void probe(const std::vector<std::string>& arguments) {
  const std::string& mode = arguments.at(0);
  const Texts texts(arguments.at(1));
  const auto rest = std::span(arguments).subspan(2);
  if (mode == "words") {
    print_words(texts);
  } else if (mode == "keys") {
    for (const std::string& seed : rest) print_keys(texts, std::stoull(seed));
  } else if (mode == "time-sets") {
    time_decontamination(texts, arguments.at(2));
  } else {
    time_keys(texts);
  }
}

}  // namespace
}  // namespace corpusmill

int main(int argc, char** argv) { return corpusmill::probe_main(argc, argv, corpusmill::probe); }
