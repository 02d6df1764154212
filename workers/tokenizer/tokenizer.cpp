#include "tokenizer/tokenizer.h"

#include "base/file.h"
#include "tokenizer/hugging_face_tokenizer.h"
#include "tokenizer/models/tokenizer_file.h"
#include "tokenizer/sentence_piece_tokenizer.h"

namespace corpusmill {

std::unique_ptr<Tokenizer> Tokenizer::load(const fs::path& path) { return parse(read_file(path), path); }

std::unique_ptr<Tokenizer> Tokenizer::parse(std::string_view bytes, const fs::path& origin) {
  try {
    if (!is_json(bytes)) return load_sentence_piece(bytes);
    return std::make_unique<HuggingFaceTokenizer>(TokenizerFile(bytes));
  } catch (const simdjson::simdjson_error& error) {
    throw Error(Cause::usage, "{} is not a Hugging Face tokenizer.json, or its model's lists are damaged: {}",
                origin.string(), error.what());
  } catch (const Json::exception& error) {
    throw Error(Cause::usage, "{} is not a Hugging Face tokenizer.json: {:.300}", origin.string(), error.what());
  } catch (const Error& error) {
    throw Error(error.cause(), "{}: {}", origin.string(), error.what());
  }
}

}  // namespace corpusmill
