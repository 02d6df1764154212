#include "inspect/masked_text.h"

#include "base/unicode/utf8.h"
#include "tokenizer/preparation.h"
#include "tokenizer/tokenizer.h"
#include "trainer/output/saved_model.h"

namespace corpusmill {

Json encode_masked_text(const fs::path& checkpoint, std::string_view text) {
  const SavedModel saved(checkpoint);
  const auto tokenizer = Tokenizer::load(saved.tokenizer_file);
  const auto encoder = tokenizer->plain_encoders(SpecialTokens::as_ids)();
  Preparation preparation(from_values<TextPreparation>(saved.state.at("run")));
  const std::string& own_mask = saved.token(saved.ids.mask);
  constexpr std::string_view kUsualMask = "[MASK]";
  Buffer<TokenId> ids;
  ids.push_back(saved.ids.cls);
  while (!text.empty()) {
    const size_t mask = std::min(text.find(own_mask), text.find(kUsualMask));
    const bool found = mask != std::string_view::npos;
    // As in the export, a mask takes the space before it.
    Buffer<char> stretch;
    stretch.append(found ? trim_end(text.substr(0, mask)) : text);
    if (!stretch.empty()) encoder->encode(preparation.apply(stretch.bytes()), ids);
    if (!found) break;
    ids.push_back(saved.ids.mask);
    text.remove_prefix(mask);
    text.remove_prefix(text.starts_with(own_mask) ? own_mask.size() : kUsualMask.size());
  }
  ids.push_back(saved.ids.sep);
  if (std::ranges::count(ids, saved.ids.mask) == 0) {
    throw Error(Cause::usage,
                "the text has no mask. Put [MASK] where the model should guess, and quote the whole text");
  }

  Json tokens = Json::array();
  for (TokenId id = 0; id < tokenizer->vocabulary().size(); ++id) {
    tokens.push_back(saved.token(id).empty() ? "" : tokenizer->decode(std::span(&id, 1), /*show_special=*/true));
  }
  return {{"ids", std::span(ids)}, {"tokens", tokens}};
}

}  // namespace corpusmill
