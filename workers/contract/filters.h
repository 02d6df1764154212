#pragma once

#include <array>
#include <tuple>

#include "contract/counts.h"
#include "contract/fields.h"

// The register of filters. A filter drops or changes single documents, and has a struct here with its settings and its
// reasons. Its code is a `make_filter` for that struct, in a file of curation/filters/.
namespace corpusmill {

enum class FilterPhase : uint8_t {
  /// Says which records belong to the corpus at all. The documents are numbered after it.
  records,
  text,
  /// Thins the corpus out, and says nothing against a document.
  sampling,
};

struct SkipGithub {
  static constexpr FilterPhase kPhase = FilterPhase::records;
  static constexpr std::array kReasons = {Reason{"github", "from GitHub"}};

  bool enabled = false;
  std::string meta_field = "meta";

  bool is_on() const { return enabled; }
  void fields(Fields& list) {
    list.setting({"input.skip_github", "Skip records whose `redpajama_set_name` is `RedPajamaGithub`"}, enabled);
    list.setting({"input.meta_field", "The field or column that holds `redpajama_set_name`"}, meta_field, enabled);
  }
};

struct TrimText {
  static constexpr FilterPhase kPhase = FilterPhase::text;
  static constexpr std::array<Reason, 0> kReasons = {};

  bool enabled = false;

  bool is_on() const { return enabled; }
  void fields(Fields& list) { list.setting({"text.trim", "Trim whitespace from both ends of a document"}, enabled); }
};

struct DropEmpty {
  static constexpr FilterPhase kPhase = FilterPhase::text;
  static constexpr std::array kReasons = {reason::kEmpty};

  bool keeps_empty = true;

  bool is_on() const { return !keeps_empty; }
  void fields(Fields& list) { list.setting({"text.keep_empty", "Keep documents without text"}, keeps_empty); }
};

struct SampleByQuality {
  static constexpr FilterPhase kPhase = FilterPhase::sampling;
  static constexpr std::array kReasons = {Reason{"quality", "dropped by quality sampling"}};

  double power = 0;

  bool is_on() const { return power > 0; }
  void fields(Fields& list) {
    list.setting({"shard.sample_power", "Keep a document with probability (quality + 0.2) to this power", 0, 1000},
                 power);
  }
};

struct MinTokens {
  static constexpr FilterPhase kPhase = FilterPhase::text;
  static constexpr std::array kReasons = {Reason{"too_short", "under --min-tokens"}};
  static constexpr bool kUsesTokenizer = true;

  uint64_t tokens = 0;

  bool is_on() const { return tokens > 0; }
  void fields(Fields& list) { list.setting({"jsonl.min_tokens", "Drop documents with fewer tokens"}, tokens); }
};

/// Such a filter is given the run's tokenizer.
template <typename Filter>
concept UsesTokenizer = Filter::kUsesTokenizer;

/// Every filter's settings, in the order in which a document passes them.
struct Filters {
  std::tuple<SkipGithub, TrimText, DropEmpty, SampleByQuality, MinTokens> all;

  void for_each(const auto& visit) {
    std::apply([&](auto&... filter) { (visit(filter), ...); }, all);
  }
  void fields(Fields& list) {
    for_each([&list](auto& filter) { list.part(filter); });
  }
};

}  // namespace corpusmill
