#include "stages/documents/task_tokenizer.h"

#include "runtime/tokenizer_bytes.h"

namespace corpusmill {

std::unique_ptr<Tokenizer> load_tokenizer(const Worker& worker, const TaskTokenizer& tokenizer) {
  const auto [path, bytes] = read_tokenizer_bytes(worker, tokenizer);
  return Tokenizer::parse(bytes, path);
}

LoadedEncoding::LoadedEncoding(const Worker& worker, const Encoding& encoding)
    : tokenizer(load_tokenizer(worker, encoding.tokenizer)),
      special(SpecialIds::of(*tokenizer, encoding.tokenizer.roles)) {
  const auto in_text = encoding.special_tokens_as_text ? SpecialTokens::as_text : SpecialTokens::as_ids;
  if (encoding.is_plain) {
    log("using the plain encoder");
  } else if (const std::string reason = tokenizer->why_slow(in_text); !reason.empty()) {
    log("encoding takes the slow path, because the tokenizer {}", reason);
  }
  make_encoder = encoding.is_plain ? tokenizer->plain_encoders(in_text) : tokenizer->encoders(in_text);
}

}  // namespace corpusmill
