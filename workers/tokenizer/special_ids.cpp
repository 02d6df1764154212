#include "tokenizer/special_ids.h"

namespace corpusmill {

SpecialIds SpecialIds::of(const Tokenizer& tokenizer) {
  const auto first_of = [&](std::string_view bert_name, std::string_view roberta_name) {
    const TokenId id = tokenizer.vocabulary().find(bert_name);
    return id != kNoToken ? id : tokenizer.vocabulary().find(roberta_name);
  };
  return {.pad = first_of("[PAD]", "<pad>"),
          .cls = first_of("[CLS]", "<s>"),
          .sep = first_of("[SEP]", "</s>"),
          .mask = first_of("[MASK]", "<mask>")};
}

}  // namespace corpusmill
