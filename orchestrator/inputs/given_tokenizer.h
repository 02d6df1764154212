#pragma once

#include "contract/framing_token.h"
#include "inputs/given_dictionary.h"
#include "settings/settings.h"

namespace corpusmill {

/// A file that the scheduler puts into the run folder.
struct GivenFile {
  std::string name;
  std::string bytes;
  /// No stage reads it, so the run is whole without it.
  bool is_optional = false;
};

/// What a tokenizer has to put around a document.
struct GivenFraming {
  /// False in what the first release kept.
  bool is_known = false;
  FramingToken start{};
  FramingToken end{};
  /// What its template puts before and after a text.
  std::vector<TokenId> template_start{};
  std::vector<TokenId> template_end{};
};

/// A tokenizer of the user's, as the one file that the run keeps.
struct GivenTokenizer {
  static constexpr const char* kConfigFile = "tokenizer_config.json";

  std::string bytes;  ///< empty if there is none
  std::string checksum;
  std::string file;  ///< its name in the run folder
  Json roles = Json::object();
  uint64_t size = 0;
  bool can_mask = true;
  bool has_bos = true;
  bool has_eos = true;
  bool is_json = true;
  bool is_word_piece = false;
  /// Whether the file alone would give other special tokens than it does with `roles`.
  bool needs_roles = false;
  std::string vocabulary{};  ///< as in a `Record`
  bool is_tiktoken = false;
  /// Empty if it has a fast path. Otherwise it completes the sentence "the tokenizer ...".
  std::string why_slow{};
  /// Its tokens are among the `roles` only if the run uses them, since the roles are in the tasks' fingerprints.
  GivenFraming framing{};
  /// What the user gave for training one instead.
  GivenDictionary dictionary{};

  /// `name` is "tokenizer" or "bert_tokenizer". What the run in `output` kept stands in for one that is gone.
  static GivenTokenizer gather(std::string_view name, const Settings& settings, const fs::path& output);
  void keep(std::string_view name, const Settings& settings, const fs::path& output) const;
  static fs::path kept_copy(std::string_view name, const fs::path& output);
};

/// A tokenizer's file or folder. A relative path is a name on the hub, and is fetched.
fs::path locate_tokenizer(const fs::path& path);

}  // namespace corpusmill
