#include "inspect/inspection.h"

#include "base/unicode/utf8.h"
#include "tokenizer/import.h"

namespace corpusmill {

Inspection::Inspection(const Json& question)
    : question_(question),
      path_(question.at("path").get<std::string>()),
      first_(question.at("first")),
      end_(first_ + question.at("samples").get<uint64_t>()) {
  const fs::path tokenizer = question.value("tokenizer", "");
  if (tokenizer.empty()) return;
  const ImportedTokenizer imported = import_tokenizer(tokenizer);
  tokenizer_ = imported.parse();
  special_ids_ = SpecialIds::of(*tokenizer_, question.value("roles", imported.roles));
}

void Inspection::describe(std::string_view format, Json header, Json counts) {
  answer_.update({{"format", format}, {"header", std::move(header)}, {"counts", std::move(counts)}});
}

Json& Inspection::add_ids(uint64_t number, std::span<const TokenId> ids) {
  Json& sample = answer_["samples"].emplace_back(Json{{"number", number}, {"ids", ids}});
  if (tokenizer_) sample["text"] = tokenizer_->decode(ids, /*show_special=*/true);
  return sample;
}

Json& Inspection::add_text(uint64_t number, std::string_view text) {
  return answer_["samples"].emplace_back(Json{{"number", number}, {"text", text}});
}

Json& Inspection::add_document(uint64_t number, std::string_view text) {
  Json& sample = add_text(number, text);
  if (!tokenizer_) return sample;
  constexpr size_t kBytesEncoded = 4096;
  constexpr size_t kTokensShown = 80;
  Buffer<TokenId> ids;
  tokenizer_->encoders(SpecialTokens::as_text)()->encode(
      text.substr(0, character_start(text, std::min(text.size(), kBytesEncoded))), ids);
  sample["pieces"] = Json::array();
  // A token's text depends on what is before it, and tokens that share a character are shown as one.
  std::string before;
  for (size_t count = 1; count <= std::min(ids.size(), kTokensShown); ++count) {
    std::string upto = tokenizer_->decode(std::span(ids).first(count), /*show_special=*/true);
    if (upto.ends_with(kReplacementCharacter) || upto == before || !upto.starts_with(before)) continue;
    sample["pieces"].push_back(upto.substr(before.size()));
    before = std::move(upto);
  }
  return sample;
}

}  // namespace corpusmill
