#include "inspect/inspection.h"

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
  tokenizer_ = Tokenizer::parse(imported.bytes, tokenizer);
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

}  // namespace corpusmill
