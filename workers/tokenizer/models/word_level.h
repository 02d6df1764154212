#pragma once

#include "tokenizer/models/model.h"
#include "tokenizer/models/tokenizer_file.h"

namespace corpusmill {

/// Each piece is one token, or else unknown.
class WordLevel final : public Model {
 public:
  explicit WordLevel(const TokenizerFile& file)
      : Model(Vocabulary(file)), unknown_(vocabulary().find(file.model().at("unk_token").get<std::string>())) {}

  void encode(std::string_view piece, Buffer<TokenId>& ids) const override {
    const TokenId id = vocabulary().find(piece);
    if (id == kNoToken && unknown_ == kNoToken) refuse_unknown(piece);
    ids.push_back(id != kNoToken ? id : unknown_);
  }

 private:
  TokenId unknown_;
};

}  // namespace corpusmill
