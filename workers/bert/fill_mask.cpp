#include "bert/fill_mask.h"

#include "bert/model.h"
#include "bert/safetensors.h"
#include "support/utf8.h"
#include "tokenizer/preparation.h"

namespace corpusmill {
namespace {

/// The text as one framed sequence, with a label of no meaning at each mask.
Examples encode(const SavedModel& saved, std::string_view text) {
  const auto encoder = saved.tokenizer->plain_encoders(SpecialTokens::as_ids)();
  Preparation preparation(saved.state.at("run"));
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

  const auto length = static_cast<uint32_t>(ids.size());
  Examples sequence{.length = length, .ids = {ids.begin(), ids.end()}, .filled = {length}};
  for (const TokenId id : ids) sequence.labels.push_back(id == saved.ids.mask ? 0 : Examples::kNoLabel);
  return sequence;
}

}  // namespace

Json fill_mask(const SavedModel& saved, const std::string& text, int64_t count) {
  const Examples sequence = encode(saved, text);
  if (sequence.label_count() == 0) {
    throw Error(Cause::usage,
                "the text has no mask. Put [MASK] where the model should guess, and quote the whole text");
  }
  const LtgBert model(saved.state.at("config").get<ModelConfig>(), 0, at::kCPU);
  copy_tensors(read_safetensors(saved.folder / CheckpointFolder::kWeights),
               model.parameters().named(model.parameters().weights()), saved.folder);
  const auto [probabilities, ids] = model.logits(MicroBatch::of(sequence, 0, 1, at::kCPU))
                                        .softmax(1)
                                        .topk(std::min(count, model.config().vocab_size), 1);
  Json masks = Json::array();
  for (int64_t mask = 0; mask < ids.size(0); ++mask) {
    Json& guesses = masks.emplace_back(Json::array());
    for (int64_t place = 0; place < ids.size(1); ++place) {
      const auto id = static_cast<TokenId>(ids[mask][place].item<int64_t>());
      const bool is_used = !saved.token(id).empty();
      guesses.push_back({{"id", id},
                         {"token", is_used ? saved.tokenizer->decode(std::span(&id, 1), /*show_special=*/true) : ""},
                         {"probability", probabilities[mask][place].item<double>()}});
    }
  }
  return masks;
}

}  // namespace corpusmill
