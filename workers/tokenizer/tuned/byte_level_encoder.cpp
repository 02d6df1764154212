// Byte-level BPE with the split pattern of GPT-2 and RoBERTa, Llama 3, or Qwen.
#include "tokenizer/models/bpe.h"
#include "tokenizer/text/byte_level.h"
#include "tokenizer/tuned/byte_level_splitter.h"
#include "tokenizer/tuned/chunk_encoder.h"

namespace corpusmill {
namespace {

using ByteIds = std::array<TokenId, 256>;

template <typename Splitter>
class ByteLevelEncoder final : public ChunkEncoder<Splitter::template Cuts> {
 public:
  ByteLevelEncoder(const Splitter& splitter, const Bpe& model, const ByteIds& byte_ids, bool adds_space)
      : splitter_(splitter), model_(model), byte_ids_(byte_ids), adds_space_(adds_space) {}

  void encode(std::string_view text, bool starts_document, Buffer<TokenId>& ids) override {
    if (adds_space_ && !text.starts_with(' ')) {
      spaced_.clear();
      spaced_.push_back(' ');
      spaced_.append(text);
      text = spaced_.bytes();
    }
    ChunkEncoder<Splitter::template Cuts>::encode(text, starts_document, ids);
  }

 private:
  [[gnu::noinline]] void encode_first(std::string_view chunk, bool /*starts_document*/, Buffer<TokenId>& ids) override {
    this->cache_.encode_one(chunk, ids);
  }

  void encode_chunk(std::string_view chunk, Buffer<TokenId>& ids) override {
    size_t size = splitter_.first_piece(chunk);
    if (size == chunk.size()) {
      merge(chunk, ids);
      return;
    }
    // A piece on its own is that one piece again, so pieces and chunks can share the cache.
    for (; !chunk.empty(); size = chunk.empty() ? 0 : splitter_.first_piece(chunk)) {
      this->cache_.encode_one(chunk.substr(0, size), ids);
      chunk.remove_prefix(size);
    }
  }

  void merge(std::string_view piece, Buffer<TokenId>& ids) const {
    const TokenId whole =
        model_.options().prefers_whole_pieces ? model_.vocabulary().find(to_byte_level(piece)) : kNoToken;
    if (whole != kNoToken) {
      ids.push_back(whole);
      return;
    }
    const size_t first = ids.size();
    ids.end_at(std::ranges::transform(piece, ids.spare(piece.size()), [this](char byte) {
                 return byte_ids_[static_cast<uint8_t>(byte)];
               }).out);
    model_.table().apply(ids, first);
  }

  Splitter splitter_;
  const Bpe& model_;
  ByteIds byte_ids_;
  bool adds_space_;
  Buffer<char> spaced_;
};

Json llama3_split(std::string_view digits) {
  const std::string pattern = fmt::format(
      R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{{L}}\p{{N}}]?\p{{L}}+|\p{{N}}{}| ?[^\s\p{{L}}\p{{N}}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)",
      digits);
  return {{"type", "Split"}, {"pattern", {{"Regex", pattern}}}, {"behavior", "Isolated"}, {"invert", false}};
}

Json byte_level(bool adds_space, bool splits) {
  return {{"type", "ByteLevel"}, {"add_prefix_space", adds_space}, {"use_regex", splits}};
}

}  // namespace

std::optional<Tuning> tune_byte_level(const Steps& steps, const Stages& stages) {
  const auto* model = dynamic_cast<const Bpe*>(stages.model.get());
  if (model == nullptr || !model->options().continuation_prefix.empty() || !model->options().end_suffix.empty()) {
    return std::nullopt;
  }
  ByteIds byte_ids{};
  for (size_t byte = 0; byte < byte_ids.size(); ++byte) {
    byte_ids[byte] = model->vocabulary().find(byte_level_token(byte));
  }
  if (std::ranges::count(byte_ids, kNoToken) > 0) return std::nullopt;

  const auto tuning = [&]<typename Splitter>(const Splitter& splitter, bool adds_space) {
    return Tuning{stages.normalizers.size(),
                  [=] { return std::make_unique<ByteLevelEncoder<Splitter>>(splitter, *model, byte_ids, adds_space); }};
  };
  const auto are = [&](std::initializer_list<Json> known) { return std::ranges::equal(steps.pre_tokenizers, known); };
  for (const bool adds_space : {false, true}) {
    if (are({byte_level(adds_space, true)})) return tuning(Gpt2Splitter(), adds_space);
  }
  if (are({llama3_split("{1,3}"), byte_level(false, false)})) return tuning(Llama3Splitter(3), false);
  if (are({llama3_split(""), byte_level(false, false)})) return tuning(Llama3Splitter(1), false);
  return std::nullopt;
}

}  // namespace corpusmill
