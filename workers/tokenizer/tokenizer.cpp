#include "tokenizer/tokenizer.h"

#include "base/file.h"
#include "tokenizer/hugging_face_tokenizer.h"
#include "tokenizer/sentence_piece_tokenizer.h"

namespace corpusmill {

std::unique_ptr<Tokenizer> Tokenizer::load(const fs::path& path) { return parse(read_file(path), path); }

std::unique_ptr<Tokenizer> Tokenizer::parse(std::string_view bytes, const fs::path& origin) {
  try {
    if (!is_json(bytes)) return load_sentence_piece(bytes);
    if (is_too_deep(bytes)) {
      throw Error(Cause::usage, "it is nested over {} deep. Check that it is a tokenizer.json", kDeepestNesting);
    }
    return std::make_unique<HuggingFaceTokenizer>(Json::parse(bytes));
  } catch (const Json::exception& error) {
    throw Error(Cause::usage, "{} is not a Hugging Face tokenizer.json: {:.300}", origin.string(), error.what());
  } catch (const Error& error) {
    throw Error(error.cause(), "{}: {}", origin.string(), error.what());
  }
}

}  // namespace corpusmill
