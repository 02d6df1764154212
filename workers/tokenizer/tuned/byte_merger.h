#pragma once

#include <array>
#include <bitset>
#include <memory>

#include "tokenizer/models/bpe.h"

namespace corpusmill {

/// Byte-level BPE on the raw bytes of one piece. Copies share their tables, and each thread needs a copy.
///
/// Text without spaces has long pieces that rarely repeat, but a vocabulary that has seen little of a script has no
/// merge across most of its characters' boundaries. Between two such boundaries, a character always has the same ids.
class ByteMerger {
 public:
  /// Empty unless the model is byte-level and has a token for every byte. It must outlive the merger.
  static std::optional<ByteMerger> of(const Bpe& model);

  void encode(std::string_view piece, Buffer<TokenId>& ids);

 private:
  struct Tables {
    std::array<TokenId, 256> byte_ids{};
    /// For each two bytes, whether some merge may join a token that ends with the first to one that starts with the
    /// second.
    std::bitset<65536> joints;
  };
  /// A character of up to three bytes; a count of 0 has not been met yet.
  struct CharacterIds {
    std::array<TokenId, 3> ids;
    uint32_t count;
  };

  ByteMerger(const Bpe& model, std::shared_ptr<const Tables> tables) : model_(&model), tables_(std::move(tables)) {}
  void merge(std::string_view bytes, Buffer<TokenId>& ids) const;
  void add_character(char32_t code, std::string_view bytes, Buffer<TokenId>& ids);

  const Bpe* model_;
  std::shared_ptr<const Tables> tables_;
  std::vector<CharacterIds> characters_;
};

}  // namespace corpusmill
