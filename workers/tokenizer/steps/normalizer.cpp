#include "tokenizer/steps/normalizer.h"

#include "base/unicode/utf8.h"
#include "tokenizer/steps/character_map.h"
#include "tokenizer/steps/definition.h"
#include "tokenizer/text/byte_level.h"
#include "tokenizer/text/character_classes.h"
#include "tokenizer/text/regex.h"
#include "tokenizer/text/text_edit.h"
#include "tokenizer/text/unicode_forms.h"

namespace corpusmill {
namespace {

std::string_view remove_all(const CodePointSet& unwanted, std::string_view text, Buffer<char>& scratch) {
  TextEdit edit(text, scratch);
  for (size_t offset = 0; offset < text.size();) {
    const auto [code, size] = decode(&text[offset]);
    if (unwanted.contains(code)) edit.replace(offset, offset + size, "");
    offset += size;
  }
  return edit.result();
}

class BertNormalizer {
 public:
  explicit BertNormalizer(const Json& step)
      : cleans_(step.value("clean_text", true)),
        pads_ideographs_(step.value("handle_chinese_chars", true)),
        lowers_(step.value("lowercase", true)),
        strips_accents_(step.value("strip_accents", Json()).is_null() ? lowers_
                                                                      : step.at("strip_accents").get<bool>()) {}

  std::string_view operator()(std::string_view text, Buffer<char>& scratch) const {
    thread_local std::array<Buffer<char>, 3> between;
    if (!std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; })) {
      text = clean(text, between[0]);
      if (strips_accents_) text = remove_all(nonspacing_marks_, decomposed_.apply(text, between[1]), between[2]);
    }
    if (lowers_) return lowercase(text, scratch);
    scratch.clear();
    scratch.append(text);
    return scratch.bytes();
  }

 private:
  std::string_view clean(std::string_view text, Buffer<char>& out) const {
    out.clear();
    char* cursor = out.spare(2 * text.size());
    for (size_t offset = 0; offset < text.size();) {
      const auto [code, size] = decode(&text[offset]);
      const char* bytes = &text[std::exchange(offset, offset + size)];
      if (cleans_ && controls_.contains(code)) continue;
      const bool padded = pads_ideographs_ && ideographs_.contains(code);
      if (padded) *cursor++ = ' ';
      cursor = cleans_ && whitespace_.contains(code) ? std::fill_n(cursor, 1, ' ') : std::copy_n(bytes, size, cursor);
      if (padded) *cursor++ = ' ';
    }
    out.end_at(cursor);
    return out.bytes();
  }

  bool cleans_;
  bool pads_ideographs_;
  bool lowers_;
  bool strips_accents_;
  const NormalForm& decomposed_ = NormalForm::named("NFD");
  const CodePointSet& controls_ = characters::controls();
  const CodePointSet& whitespace_ = characters::whitespace();
  const CodePointSet& ideographs_ = characters::ideographs();
  const CodePointSet& nonspacing_marks_ = characters::nonspacing_marks();
};

/// SentencePiece's cleaning for machine translation.
std::string_view clean_for_translation(std::string_view text, Buffer<char>& scratch) {
  static const CodePointSet kDeleted = CodePointSet::from_icu(R"([\x01-\x08\x0B\x0E-\x1F\x7F\x8F\x9F])");
  static const CodePointSet kBlanks =
      CodePointSet::from_icu(R"([\t\n\f\r\u1680\u200B-\u200F\u2028\u2029\u2581\uFEFF\uFFFD])");
  scratch.clear();
  for_each_character(text, [&](char32_t code, std::string_view bytes) {
    if (!kDeleted.contains(code)) scratch.append(kBlanks.contains(code) ? std::string_view(" ") : bytes);
  });
  return scratch.bytes();
}

Normalizer make_strip(const Json& step) {
  return [left = step.at("strip_left").get<bool>(), right = step.at("strip_right").get<bool>()](std::string_view text,
                                                                                                Buffer<char>&) {
    const auto is_space = [&](size_t offset) { return characters::whitespace().contains(decode(&text[offset]).code); };
    while (left && !text.empty() && is_space(0)) text.remove_prefix(decode(text.data()).size);
    while (right && !text.empty() && is_space(character_start(text, text.size() - 1))) {
      text = text.substr(0, character_start(text, text.size() - 1));
    }
    return text;
  };
}

}  // namespace

Normalizer make_normalizer(const Json& step) {
  const std::string type = step.at("type");
  if (type == "NFC" || type == "NFD" || type == "NFKC" || type == "NFKD") {
    return [&form = NormalForm::named(type)](std::string_view text, Buffer<char>& scratch) {
      return form.apply(text, scratch);
    };
  }
  if (type == "Lowercase") return lowercase;
  if (type == "BertNormalizer") return BertNormalizer(step);
  if (type == "Nmt") return clean_for_translation;
  if (type == "ByteLevel") return spell_byte_level;
  if (type == "Strip") return make_strip(step);
  if (type == "StripAccents") {
    return [](std::string_view text, Buffer<char>& scratch) { return remove_all(characters::marks(), text, scratch); };
  }
  if (type == "Precompiled") return CharacterMap(step);
  if (type == "Replace") {
    return [pattern = Regex::from_json(step.at("pattern")), content = step.at("content").get<std::string>()](
               std::string_view text, Buffer<char>& scratch) { return pattern.replace_all(text, content, scratch); };
  }
  if (type == "Prepend") {
    return [prefix = step.at("prepend").get<std::string>()](std::string_view text, Buffer<char>& scratch) {
      TextEdit edit(text, scratch);
      if (!text.empty()) edit.replace(0, 0, prefix);
      return edit.result();
    };
  }
  refuse_component("normalizer", type);
}

bool NormalizerChain::keeps_start_of(std::string_view text) {
  if (steps_.empty() || text.empty()) return true;
  // A letter follows it, since some steps delete at the end of a text only.
  std::string bare = "a";
  std::string probe = std::string(text.substr(0, decode(text.data()).size)) + bare;
  for (const Normalizer& step : steps_) {
    bare = std::string(step(bare, scratch_.front()));
    probe = std::string(step(probe, scratch_.front()));
    // Hugging Face's Precompiled does not note what it deletes at the start.
    if (probe.size() <= bare.size()) return step.target<CharacterMap>() != nullptr;
  }
  return true;
}

}  // namespace corpusmill
