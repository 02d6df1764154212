#pragma once

#include "tokenizer/tokenizer.h"

namespace corpusmill {

/// What `corpusmill inspect` was asked, and the answer so far: `format`, `header`, `counts` and `samples`.
class Inspection {
 public:
  explicit Inspection(const Json& question);

  const fs::path& path() const { return path_; }
  const Json& question() const { return question_; }
  /// The documents to show are [first, end).
  uint64_t first() const { return first_; }
  uint64_t end() const { return end_; }
  bool shows(uint64_t number) const { return number >= first_ && number < end_; }
  /// Unknown without a tokenizer.
  const SpecialIds& special_ids() const { return special_ids_; }

  void describe(std::string_view format, Json header, Json counts);
  /// With their text, if there is a tokenizer. Returns the sample.
  Json& add_ids(uint64_t number, std::span<const TokenId> ids);
  Json& add_text(uint64_t number, std::string_view text);
  /// Also the texts of its first tokens, if there is a tokenizer.
  Json& add_document(uint64_t number, std::string_view text);
  const Json& answer() const { return answer_; }

 private:
  Json question_;
  fs::path path_;
  uint64_t first_;
  uint64_t end_;
  std::unique_ptr<Tokenizer> tokenizer_;
  SpecialIds special_ids_;
  Json answer_ = {{"samples", Json::array()}};
};

/// Tells the format by content where it can, and otherwise by name.
Json inspect(const Json& question);

}  // namespace corpusmill
