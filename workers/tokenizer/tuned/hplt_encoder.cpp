#include "tokenizer/models/word_piece.h"
#include "tokenizer/tuned/chunk_encoder.h"
#include "tokenizer/tuned/hplt_splitter.h"

namespace corpusmill {
namespace {

class HpltEncoder final : public ChunkEncoder<hplt::Splitter::Cuts> {
 public:
  HpltEncoder(const hplt::Variant& variant, PieceEncoder model) : splitter_(variant), model_(std::move(model)) {}

  void encode(std::string_view text, bool /*starts_document*/, Buffer<TokenId>& ids) override {
    encode_chunks(text, ids, [&](std::string_view first) { encode_pieces(first, true, ids); });
  }

 private:
  void encode_chunk(std::string_view chunk, Buffer<TokenId>& ids) override { encode_pieces(chunk, false, ids); }

  [[gnu::noinline]] void encode_pieces(std::string_view chunk, bool starts_text, Buffer<TokenId>& ids) {
    splitter_.for_each_piece(chunk, starts_text, [&](std::string_view piece) { model_(piece, ids); });
  }

  hplt::Splitter splitter_;
  PieceEncoder model_;
};

}  // namespace

std::optional<Tuning> tune_hplt(const Steps& steps, const Stages& stages) {
  const auto* model = dynamic_cast<const WordPiece*>(stages.model.get());
  const auto variant = model != nullptr && model->continuation_prefix().empty() ? hplt::recognise(steps) : std::nullopt;
  if (!variant) return std::nullopt;
  return Tuning{variant->lowercase ? 2U : 1U, [variant = *variant, model] {
                  return [variant, pieces = model->tuned_for_bytes()] {
                    return std::make_unique<HpltEncoder>(variant, pieces);
                  };
                }};
}

}  // namespace corpusmill
