#include "curation/fineweb2_config.h"

#include <yaml-cpp/yaml.h>

#include <cmath>
#include <functional>
#include <map>

#include "base/unicode/utf8.h"
#include "corpus/decompress.h"
#include "corpus/plain_text.h"
#include "corpus/text_encoding.h"

namespace corpusmill {
namespace {

class FineWeb2ConfigReader {
 public:
  explicit FineWeb2ConfigReader(fs::path path) : path_(std::move(path)) {}

  FineWeb2Config read() const {
    FineWeb2Config config;
    std::map<std::string, std::function<void(const YAML::Node&)>> unread;
    const auto expect = [&](const char* key, auto& member) {
      unread[key] = [this, key, &member](const YAML::Node& node) { take(node, key, member); };
    };
    expect("dup_line_frac", config.dup_line_frac);
    expect("top_n_grams", config.top_n_grams);
    expect("dup_n_grams", config.dup_n_grams);
    expect("line_punct_thr", config.line_punct_thr);
    expect("new_line_ratio", config.new_line_ratio);
    expect("min_avg_word_length", config.min_avg_word_length);
    expect("max_avg_word_length", config.max_avg_word_length);
    expect("max_non_alpha_words_ratio", config.max_non_alpha_words_ratio);
    expect("stopwords", config.stopwords);
    expect("language_score", config.language_score);
    for (const auto& entry : mapping()) {
      const std::string& key = entry.first.Scalar();
      const auto reader = unread.extract(key);
      if (!reader) refuse(entry.first.Mark(), fmt::format("the key {:.60} is unknown, or is there twice", key));
      reader.mapped()(entry.second);
    }
    if (!unread.empty()) refuse(YAML::Mark::null_mark(), fmt::format("the key {} is missing", unread.begin()->first));
    return config;
  }

 private:
  [[noreturn]] void refuse(const YAML::Mark& place, std::string_view problem) const {
    throw Error(Cause::usage,
                "{}{}: {}. Correct it, or give --filter-config a file from configs/ of huggingface/fineweb-2",
                path_.string(), place.is_null() ? "" : fmt::format(", line {}", place.line + 1), problem);
  }

  YAML::Node mapping() const {
    constexpr size_t kMostBytes = 1 << 20;
    const auto stream = with_unified_line_ends(as_utf8(open_decompressed(path_), path_, ""));
    const std::string text(stream->sample(kMostBytes));
    if (text.size() >= kMostBytes) refuse(YAML::Mark::null_mark(), "it is too large to be a language's thresholds");
    if (!is_valid_utf8(text) || text.find('\0') != std::string::npos)
      refuse(YAML::Mark::null_mark(), "it is not UTF-8");
    try {
      std::vector<YAML::Node> documents = YAML::LoadAll(text);
      std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
      if (documents.size() != 1 || !documents.front().IsMap()) {
        refuse(YAML::Mark::null_mark(), "it is not one YAML mapping of keys to thresholds");
      }
      return documents.front();
    } catch (const YAML::Exception& error) {
      refuse(error.mark, fmt::format("it is not valid YAML ({})", error.msg));
    }
  }

  void take(const YAML::Node& node, std::string_view key, double& number) const {
    if (!YAML::convert<double>::decode(node, number) || std::isnan(number)) {
      refuse(node.Mark(), fmt::format("{} needs a number", key));
    }
  }

  void take(const YAML::Node& node, std::string_view key, std::vector<NGramLimit>& limits) const {
    const std::string problem =
        fmt::format("{} needs a list of pairs [n, threshold], with n from 1 to {}", key, NGramLimit::kLongestRun);
    if (!node.IsSequence()) refuse(node.Mark(), problem);
    for (const YAML::Node& pair : node) {
      if (!pair.IsSequence() || pair.size() != 2) refuse(pair.Mark(), problem);
      double n = 0;
      take(pair[0], key, n);
      if (n < 1 || n > NGramLimit::kLongestRun || n != std::floor(n)) refuse(pair.Mark(), problem);
      take(pair[1], key, limits.emplace_back(static_cast<uint32_t>(n)).threshold);
    }
  }

  void take(const YAML::Node& node, std::string_view key, std::vector<std::string>& words) const {
    const std::string problem = fmt::format("{} needs a list of words, with quotes around any such as null", key);
    if (!node.IsSequence()) refuse(node.Mark(), problem);
    for (const YAML::Node& word : node) {
      if (!word.IsScalar()) refuse(word.Mark(), problem);
      words.push_back(word.Scalar());
    }
  }

  fs::path path_;
};

}  // namespace

FineWeb2Config FineWeb2Config::read(const fs::path& path) { return FineWeb2ConfigReader(path).read(); }

}  // namespace corpusmill
