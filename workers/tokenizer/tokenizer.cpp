#include "tokenizer/tokenizer.h"

#include "tokenizer/word_piece.h"

namespace corpusmill {
namespace {

std::unique_ptr<Model> make_model(const Json& definition) {
  const std::string type =
      definition.value("type", definition.contains("max_input_chars_per_word") ? "WordPiece" : "BPE");
  if (type == "WordPiece") return std::make_unique<WordPiece>(definition);
  refuse_component("model", type);
}

}  // namespace

Tokenizer Tokenizer::load(const fs::path& path) {
  const Json definition = read_user_json(path);
  try {
    return Tokenizer(definition);
  } catch (const Json::exception& error) {
    throw Error(Cause::usage, "{} is not a Hugging Face tokenizer.json: {}", path.string(), error.what());
  } catch (const Error& error) {
    throw Error(error.cause(), "{}: {}", path.string(), error.what());
  }
}

Tokenizer::Tokenizer(const Json& definition)
    : steps_(Steps::of(definition)), model_(make_model(definition.at("model"))), vocabulary_(model_->vocabulary()) {
  for (const Json& step : steps_.normalizers) normalizers_.push_back(make_normalizer(step));
  for (const Json& step : steps_.pre_tokenizers) pre_tokenizers_.push_back(make_pre_tokenizer(step));
  std::vector<AddedToken> raw;
  std::vector<AddedToken> normalized;
  for (const Json& entry : definition.value("added_tokens", Json::array())) {
    AddedToken token = AddedToken::from_json(entry);
    // Like Hugging Face, trust the model's ids and the list's order over the ids written in the list.
    token.id = vocabulary_.find(token.content);
    if (token.id == kNoToken) token.id = static_cast<TokenId>(vocabulary_.size());
    vocabulary_.add(token.content, token.id);
    added_tokens_.push_back(token);
    if (token.normalized) token.content = normalize(token.content);
    (token.normalized ? normalized : raw).push_back(std::move(token));
  }
  raw_finder_ = AddedTokenFinder(std::move(raw));
  normalized_finder_ = AddedTokenFinder(std::move(normalized));
}

std::string Tokenizer::normalize(std::string_view text) const {
  std::string normalized(text);
  for (const Normalizer& normalizer : normalizers_) normalizer(normalized);
  return normalized;
}

void Tokenizer::encode(std::string_view text, SpecialTokens special, Buffer<TokenId>& ids) const {
  raw_finder_.split(text, special, ids, [&](std::string_view raw, size_t raw_offset) {
    normalized_finder_.split(normalize(raw), special, ids, [&](std::string_view stretch, size_t offset) {
      encode_piece(0, stretch, raw_offset == 0 && offset == 0, ids);
    });
  });
}

void Tokenizer::encode_piece(size_t step, std::string_view piece, bool starts_document, Buffer<TokenId>& ids) const {
  if (step == pre_tokenizers_.size()) {
    model_->encode(piece, ids);
    return;
  }
  pre_tokenizers_[step](piece, starts_document,
                        [&](std::string_view part, bool starts) { encode_piece(step + 1, part, starts, ids); });
}

}  // namespace corpusmill
