#pragma once

#include "tokenizer/tuned/tuning.h"
#include "tokenizer/tuned/word_cache.h"

namespace corpusmill {

/// The fast path of every family: SIMD cuts the text into chunks that encode alike wherever they stand, and a cache
/// gives their ids. `Cuts` need only find boundaries that are certain, because `encode_chunk` is exact on any chunk.
template <template <typename> class Cuts>
class ChunkEncoder : public StretchEncoder, protected WordCache::Source {
 public:
  void encode(std::string_view text, bool starts_document, Buffer<TokenId>& ids) override {
    simd::with_simd([&]<typename Block>() {
      for_each_chunk_window(text, Cuts<Block>(), [&](std::span<const uint32_t> bounds) {
        if (bounds[0] == 0) {
          encode_first(text.substr(0, bounds[1]), starts_document, ids);
          bounds = bounds.subspan(1);
        }
        cache_.encode<Block>(text.data(), bounds, ids);
      });
    });
  }

 protected:
  /// The same bytes may encode differently at the start of a stretch, so the cache is not asked.
  virtual void encode_first(std::string_view chunk, bool starts_document, Buffer<TokenId>& ids) = 0;

  WordCache cache_{*this};
};

}  // namespace corpusmill
