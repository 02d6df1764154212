#include "tokenizer/hplt_encoder.h"

#include "tokenizer/byte_level.h"
#include "tokenizer/hplt_splitter.h"
#include "tokenizer/word_cache.h"
#include "tokenizer/word_piece.h"

namespace corpusmill {
namespace {

class HpltEncoder final : public Encoder, WordCache::Source {
 public:
  HpltEncoder(const hplt::Variant& variant, const WordPiece& model, std::shared_ptr<const Trie> tokens)
      : splitter_(variant), model_(model), tokens_(std::move(tokens)), cache_(*this) {}

  void encode(std::string_view text, Buffer<TokenId>& ids) override {
    text = splitter_.normalize(text);
    simd::with_simd([&]<typename Block>() {
      for_each_chunk_window(text, hplt::Splitter::Cuts<Block>(), [&](std::span<const uint32_t> bounds) {
        // The same bytes encode differently at the start of a text, so the cache must not see them.
        if (bounds[0] == 0) {
          encode_pieces(text.substr(0, bounds[1]), /*starts_text=*/true, ids);
          bounds = bounds.subspan(1);
        }
        cache_.encode<Block>(text.data(), bounds, ids);
      });
    });
  }

 private:
  void encode_chunk(std::string_view chunk, Buffer<TokenId>& ids) override { encode_pieces(chunk, false, ids); }

  [[gnu::noinline]] void encode_pieces(std::string_view chunk, bool starts_text, Buffer<TokenId>& ids) {
    splitter_.for_each_piece(chunk, starts_text, [&](std::string_view piece) {
      if (piece.size() > model_.max_characters() || !cover(piece, ids)) ids.push_back(model_.unknown());
    });
  }

  bool cover(std::string_view piece, Buffer<TokenId>& ids) const {
    TokenId* out = ids.spare(piece.size());
    while (!piece.empty()) {
      const Trie::Match match = tokens_->longest_prefix(piece);
      if (match.size == 0) return false;
      *out++ = match.id;
      piece.remove_prefix(match.size);
    }
    ids.end_at(out);
    return true;
  }

  hplt::Splitter splitter_;
  const WordPiece& model_;
  std::shared_ptr<const Trie> tokens_;
  WordCache cache_;
};

}  // namespace

EncoderFactory hplt_encoders(const Tokenizer& tokenizer) {
  const auto variant = hplt::recognise(tokenizer.steps());
  const auto* model = dynamic_cast<const WordPiece*>(&tokenizer.model());
  if (!variant || model == nullptr || !model->continuation_prefix().empty()) return {};
  std::vector<Trie::Entry> entries;
  for (TokenId id = 0; const std::string& token : model->vocabulary().tokens()) {
    if (auto bytes = from_byte_level(token)) entries.push_back({std::move(*bytes), id});
    ++id;
  }
  return [variant = *variant, model, tokens = std::make_shared<const Trie>(std::move(entries))] {
    return std::make_unique<HpltEncoder>(variant, *model, tokens);
  };
}

}  // namespace corpusmill
