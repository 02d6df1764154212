#include "tokenizer/steps/decoder.h"

#include <fmt/ranges.h>

#include "base/unicode/utf8.h"
#include "tokenizer/models/vocabulary.h"
#include "tokenizer/steps/definition.h"
#include "tokenizer/text/byte_level.h"
#include "tokenizer/text/regex.h"

namespace corpusmill {
namespace {

using Tokens = std::vector<std::string>;

std::string joined(const Tokens& tokens, std::string_view separator = "") {
  return fmt::to_string(fmt::join(tokens, separator));
}

void replace(std::string& token, const Regex& pattern, std::string_view content) {
  Buffer<char> scratch;
  token = std::string(pattern.replace_all(token, content, scratch));
}

void replace(std::string& token, std::string_view text, std::string_view content) {
  if (token.find(text) != std::string::npos) replace(token, Regex(text, /*literal=*/true), content);
}

void undo_word_piece(const Json& step, Tokens& tokens) {
  const std::string prefix = step.at("prefix");
  for (std::string& token : tokens) {
    if (&token != tokens.data()) token.starts_with(prefix) ? token.erase(0, prefix.size()) : token.insert(0, 1, ' ');
    if (!step.at("cleanup").get<bool>()) continue;
    for (const std::string_view spaced :
         {" .", " ?", " !", " ,", " ' ", " n't", " 'm", " do not", " 's", " 've", " 're"}) {
      replace(token, spaced, spaced == " do not" ? " don't" : trim(spaced));
    }
  }
}

void undo_byte_level(Tokens& tokens) {
  for (std::string& token : tokens) token = from_byte_level(token).value_or(token);
  Buffer<char> text;
  append_repaired(joined(tokens), text);
  tokens = {std::string(text.bytes())};
}

void undo_byte_fallback(Tokens& tokens) {
  Tokens merged;
  std::string bytes;
  const auto flush = [&] {
    const bool valid = is_valid_utf8(bytes);
    if (!bytes.empty()) {
      merged.insert(merged.end(), valid ? 1 : bytes.size(), valid ? bytes : std::string(kReplacementCharacter));
    }
    bytes.clear();
  };
  for (std::string& token : tokens) {
    if (const auto byte = byte_of_token(token)) {
      bytes += *byte;
    } else {
      flush();
      merged.push_back(std::move(token));
    }
  }
  flush();
  tokens = std::move(merged);
}

void strip(const Json& step, std::string& token) {
  const std::string content = step.at("content");
  for (size_t left = step.at("start"); left > 0 && !content.empty() && token.starts_with(content); --left) {
    token.erase(0, content.size());
  }
  for (size_t left = step.at("stop"); left > 0 && !content.empty() && token.ends_with(content); --left) {
    token.resize(token.size() - content.size());
  }
}

void run_step(const Json& step, Tokens& tokens) {
  const std::string type = step.at("type");
  if (type == "WordPiece") {
    undo_word_piece(step, tokens);
  } else if (type == "ByteLevel") {
    undo_byte_level(tokens);
  } else if (type == "ByteFallback") {
    undo_byte_fallback(tokens);
  } else if (type == "Fuse") {
    tokens = {joined(tokens)};
  } else if (type == "Strip") {
    for (std::string& token : tokens) strip(step, token);
  } else if (type == "Replace") {
    const Regex pattern = Regex::from_json(step.at("pattern"));
    for (std::string& token : tokens) replace(token, pattern, step.at("content").get<std::string>());
  } else if (type == "Metaspace") {
    const bool prepends = step.at("prepend_scheme") != "never";
    for (std::string& token : tokens) {
      replace(token, step.at("replacement").get<std::string>(), prepends && &token == tokens.data() ? "" : " ");
    }
  } else if (type == "BPEDecoder") {
    for (std::string& token : tokens) {
      replace(token, step.at("suffix").get<std::string>(), &token == &tokens.back() ? "" : " ");
    }
  } else {
    refuse_component("decoder", type);
  }
}

}  // namespace

std::string decode_tokens(std::span<const Json> steps, Tokens tokens) {
  for (const Json& step : steps) {
    try {
      run_step(step, tokens);
    } catch (const Json::exception& error) {
      throw Error(Cause::usage, "the tokenizer's decoder {} is not as Hugging Face writes it: {:.300}",
                  to_text(step.at("type")), error.what());
    }
  }
  return joined(tokens, steps.empty() ? " " : "");
}

}  // namespace corpusmill
