#include "tokenizer/encoder.h"

#include "tokenizer/hplt_encoder.h"

namespace corpusmill {
namespace {

class PlainEncoder final : public Encoder {
 public:
  PlainEncoder(const Tokenizer& tokenizer, SpecialTokens special) : tokenizer_(tokenizer), special_(special) {}
  void encode(std::string_view text, Buffer<TokenId>& ids) override { tokenizer_.encode(text, special_, ids); }

 private:
  const Tokenizer& tokenizer_;
  SpecialTokens special_;
};

/// Hands the text between added tokens to an encoder that knows nothing of them.
class AddedTokenEncoder final : public Encoder {
 public:
  AddedTokenEncoder(const AddedTokenFinder& finder, SpecialTokens special, std::unique_ptr<Encoder> inner)
      : finder_(finder), special_(special), inner_(std::move(inner)) {}

  void encode(std::string_view text, Buffer<TokenId>& ids) override {
    finder_.split(text, special_, ids, [&](std::string_view stretch, size_t) { inner_->encode(stretch, ids); });
  }

 private:
  const AddedTokenFinder& finder_;
  SpecialTokens special_;
  std::unique_ptr<Encoder> inner_;
};

}  // namespace

EncoderFactory tuned_encoders(const Tokenizer& tokenizer, SpecialTokens special) {
  if (tokenizer.normalized_finder().can_match(special)) return {};
  EncoderFactory inner = hplt_encoders(tokenizer);
  if (!inner || !tokenizer.raw_finder().can_match(special)) return inner;
  return [&tokenizer, special, inner] {
    return std::make_unique<AddedTokenEncoder>(tokenizer.raw_finder(), special, inner());
  };
}

EncoderFactory plain_encoders(const Tokenizer& tokenizer, SpecialTokens special) {
  return [&tokenizer, special] { return std::make_unique<PlainEncoder>(tokenizer, special); };
}

}  // namespace corpusmill
