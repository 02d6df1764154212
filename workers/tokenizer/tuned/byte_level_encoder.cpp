// Byte-level BPE with the split pattern of GPT-2 and RoBERTa, Llama 3, or Qwen.
#include "tokenizer/tuned/byte_level_splitter.h"
#include "tokenizer/tuned/byte_merger.h"
#include "tokenizer/tuned/chunk_encoder.h"

namespace corpusmill {
namespace {

template <typename Splitter>
class ByteLevelEncoder final : public ChunkEncoder<Splitter::template Cuts> {
 public:
  ByteLevelEncoder(const Splitter& splitter, ByteMerger merger, bool adds_space)
      : splitter_(splitter), merger_(std::move(merger)), adds_space_(adds_space) {}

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
      merger_.encode(chunk, ids);
      return;
    }
    // A piece on its own is that one piece again, so pieces and chunks can share the cache.
    for (; !chunk.empty(); size = chunk.empty() ? 0 : splitter_.first_piece(chunk)) {
      this->cache_.encode_one(chunk.substr(0, size), ids);
      chunk.remove_prefix(size);
    }
  }

  Splitter splitter_;
  ByteMerger merger_;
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
  const auto merger = model != nullptr ? ByteMerger::of(*model) : std::nullopt;
  if (!merger) return std::nullopt;

  const auto tuning = [&]<typename Splitter>(const Splitter& splitter, bool adds_space) {
    return Tuning{stages.normalizers.size(),
                  [=] { return std::make_unique<ByteLevelEncoder<Splitter>>(splitter, *merger, adds_space); }};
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
