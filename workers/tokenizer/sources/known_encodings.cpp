#include "tokenizer/sources/known_encodings.h"

#include "base/strings.h"
#include "tokenizer/sources/tokenizer_config.h"

namespace corpusmill {
namespace {

/// tiktoken's own pattern for cl100k_base also keeps the blanks at the end of a text in one piece. No token of it goes
/// on after its last line end, so the ids are the same.
constexpr std::string_view kCl100kSplit =
    R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
constexpr std::string_view kO200kSplit =
    R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]*[\p{Ll}\p{Lm}\p{Lo}\p{M}]+(?i:'s|'t|'re|'ve|'m|'ll|'d)?|)"
    R"([^\r\n\p{L}\p{N}]?[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]+[\p{Ll}\p{Lm}\p{Lo}\p{M}]*(?i:'s|'t|'re|'ve|'m|'ll|'d)?|)"
    R"(\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+)";

/// Tokens of the form `<|name|>`, numbered as they are added.
class SpecialTokenList {
 public:
  SpecialTokenList& from(TokenId id) {
    next_ = id;
    return *this;
  }
  SpecialTokenList& named(std::string_view names) {
    for (const std::string& name : split(names, ' ')) {
      tokens_.push_back(special_token(fmt::format("<|{}|>", name)));
      tokens_.back()["id"] = next_++;
    }
    return *this;
  }
  SpecialTokenList& reserved(std::string_view kind, int first, int last) {
    for (int number = first; number <= last; ++number) named(fmt::format("{}reserved_special_token_{}", kind, number));
    return *this;
  }
  std::vector<Json> take() { return std::move(tokens_); }

 private:
  TokenId next_ = 0;
  std::vector<Json> tokens_;
};

std::vector<Json> llama3_tokens() {
  return SpecialTokenList()
      .from(128000)
      .named("begin_of_text end_of_text")
      .reserved("", 0, 1)
      .named("finetune_right_pad_id step_id start_header_id end_header_id eom_id eot_id python_tag image")
      .reserved("", 2, 245)
      .take();
}

std::vector<Json> llama4_tokens() {
  return SpecialTokenList()
      .from(200000)
      .named("begin_of_text end_of_text fim_prefix fim_middle fim_suffix header_start header_end eom eot step")
      .reserved("text_post_train_", 0, 5)
      .named("python_start python_end finetune_right_pad")
      .reserved("text_post_train_", 8, 68)
      .named("image_start image_end")
      .reserved("vision_", 0, 1)
      .named("tile_x_separator tile_y_separator")
      .reserved("vision_", 2, 5)
      .named("image")
      .reserved("vision_", 6, 6)
      .named("patch")
      .reserved("vision_", 7, 1047)
      .reserved("reasoning_", 0, 7)
      .named("reasoning_thinking_start reasoning_thinking_end")
      .reserved("", 0, 903)
      .take();
}

std::vector<Json> gpt2_tokens() { return SpecialTokenList().from(50256).named("endoftext").take(); }

std::vector<Json> cl100k_tokens() {
  return SpecialTokenList()
      .from(100257)
      .named("endoftext fim_prefix fim_middle fim_suffix")
      .from(100276)
      .named("endofprompt")
      .take();
}

std::vector<Json> o200k_tokens() {
  return SpecialTokenList().from(199999).named("endoftext").from(200018).named("endofprompt").take();
}

// OpenAI's checksums are those that tiktoken checks its downloads against.
constexpr std::array<KnownEncoding, 6> kKnownEncodings = {{
    {"llama3", "82e9d31979e92ab929cd544440f129d9ecd797b69e327f80f17e1c50d5551b55", kCl100kSplit, llama3_tokens,
     "<|begin_of_text|>", "<|end_of_text|>"},
    {"llama4", "d0bdbaf59b0762c8c807617e2d8ea51420eb1b1de266df2495be755c8e0ed6ed", kO200kSplit, llama4_tokens,
     "<|begin_of_text|>", "<|end_of_text|>"},
    {"r50k_base", "306cd27f03c1a714eca7108e03d66b7dc042abe8c258b44c199a7ed9838dd930", "", gpt2_tokens, "",
     "<|endoftext|>"},
    {"p50k_base", "94b5ca7dff4d00767bc256fdd1b27e5b17361d7b8a5f968547f9f23eb70d2069", "", gpt2_tokens, "",
     "<|endoftext|>"},
    {"cl100k_base", "223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7", kCl100kSplit, cl100k_tokens, "",
     "<|endoftext|>"},
    {"o200k_base", "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d", kO200kSplit, o200k_tokens, "",
     "<|endoftext|>"},
}};

}  // namespace

Json KnownEncoding::pre_tokenizer() const {
  return pattern.empty() ? byte_level_step(false, true) : split_and_spell(pattern, /*keeps_unmatched=*/true);
}

std::span<const KnownEncoding> known_encodings() { return kKnownEncodings; }

}  // namespace corpusmill
