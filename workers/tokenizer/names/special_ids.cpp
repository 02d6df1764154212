#include "tokenizer/names/special_ids.h"

namespace corpusmill {

SpecialIds SpecialIds::of(const TokenNames& tokenizer, const Json& roles) {
  const auto role = [&](const char* name) { return roles.contains(name) ? roles.at(name).get<std::string>() : ""; };
  const auto first_of = [&](std::initializer_list<std::string> tokens) {
    for (const std::string& token : tokens) {
      if (const TokenId id = tokenizer.find(token); !token.empty() && id != kNoToken) return id;
    }
    return kNoToken;
  };
  // A vocabulary may have learned these from HTML.
  const auto control = [&](const char* token) {
    const TokenId id = tokenizer.find(token);
    return id != kNoToken && tokenizer.special_flags()[id] ? token : "";
  };
  return {.pad = first_of({role("pad_token"), "[PAD]", "<pad>"}),
          .cls = first_of({role("cls_token"), "[CLS]", role("bos_token"), "<s>"}),
          .sep = first_of({role("sep_token"), "[SEP]", role("eos_token"), "</s>"}),
          .mask = first_of({role("mask_token"), "[MASK]", "<mask>"}),
          .bos = first_of({role("bos_token"), "<|begin_of_text|>", "<bos>", control("<s>"), "[BOS]"}),
          .eos = first_of({role("eos_token"), "<|endoftext|>", "<|end_of_text|>", "<eos>", control("</s>"), "[EOS]"})};
}

}  // namespace corpusmill
