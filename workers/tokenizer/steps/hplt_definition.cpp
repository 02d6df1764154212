#include "tokenizer/steps/hplt_definition.h"

namespace corpusmill::hplt {
namespace {

constexpr std::string_view kSkeleton = R"json({
  "version": "1.0", "truncation": null, "padding": null, "added_tokens": [],
  "normalizer": {"type": "Sequence", "normalizers": [
    {"type": "NFKC"},
    {"type": "Replace", "pattern": {"Regex": " *\n"}, "content": "\n"},
    {"type": "Replace", "pattern": {"Regex": "\n{2,}"}, "content": "██ "},
    {"type": "Replace", "pattern": {"Regex": "\n"}, "content": "█ "},
    {"type": "Replace", "pattern": {"Regex": " +"}, "content": " "}]},
  "pre_tokenizer": {"type": "Sequence", "pretokenizers": [
    {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always", "split": true},
    {"type": "Split", "pattern": {"Regex": "▁{0,1}\\d{1}"}, "behavior": "Isolated", "invert": false},
    {"type": "Split", "pattern": {"Regex": "▁{0,1}[^\\w▁]"}, "behavior": "Isolated", "invert": false},
    {"type": "ByteLevel", "add_prefix_space": false, "trim_offsets": true, "use_regex": false}]},
  "post_processor": {"type": "TemplateProcessing",
    "single": [{"SpecialToken": {"id": "[CLS]", "type_id": 0}}, {"Sequence": {"id": "A", "type_id": 0}},
               {"SpecialToken": {"id": "[SEP]", "type_id": 0}}],
    "pair": [{"SpecialToken": {"id": "[CLS]", "type_id": 0}}, {"Sequence": {"id": "A", "type_id": 0}},
             {"SpecialToken": {"id": "[SEP]", "type_id": 0}}, {"Sequence": {"id": "B", "type_id": 1}},
             {"SpecialToken": {"id": "[SEP]", "type_id": 1}}],
    "special_tokens": {"[CLS]": {"id": "[CLS]", "ids": [2], "tokens": ["[CLS]"]},
                       "[SEP]": {"id": "[SEP]", "ids": [3], "tokens": ["[SEP]"]}}},
  "decoder": {"type": "Sequence", "decoders": [
    {"type": "ByteLevel", "add_prefix_space": true, "trim_offsets": true, "use_regex": true},
    {"type": "Replace", "pattern": {"String": "▁"}, "content": " "},
    {"type": "Strip", "content": " ", "start": 1, "stop": 0},
    {"type": "Replace", "pattern": {"String": "█ "}, "content": "\n"},
    {"type": "Replace", "pattern": {"String": "█"}, "content": "\n"}]},
  "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "",
            "max_input_chars_per_word": 100, "vocab": {}}
})json";

}  // namespace

OrderedJson skeleton(const Variant& variant) {
  OrderedJson definition = OrderedJson::parse(kSkeleton);
  OrderedJson& normalizers = definition["normalizer"]["normalizers"];
  if (variant.lowercase) normalizers.insert(normalizers.begin() + 1, OrderedJson::object({{"type", "Lowercase"}}));
  if (variant.cuts_long_pieces) {
    // After ByteLevel, a character is a byte.
    definition["pre_tokenizer"]["pretokenizers"].push_back(
        {{"type", "Split"},
         {"pattern", {{"Regex", fmt::format(".{{1,{}}}", kLongestPiece)}}},
         {"behavior", "Isolated"},
         {"invert", false}});
  }
  return definition;
}

std::vector<std::string> special_tokens() {
  std::vector<std::string> tokens = {"[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"};
  for (int number = 1; number <= 99; ++number) tokens.push_back(fmt::format("[MASK_{}]", number));
  tokens.emplace_back("█");
  return tokens;
}

std::optional<Variant> recognise(const Steps& steps) {
  for (const bool lowercase : {false, true}) {
    for (const bool cuts_long_pieces : {false, true}) {
      const Variant variant{lowercase, cuts_long_pieces};
      const Steps known = Steps::of(Json(skeleton(variant)));
      if (steps.normalizers == known.normalizers && steps.pre_tokenizers == known.pre_tokenizers) return variant;
    }
  }
  return std::nullopt;
}

}  // namespace corpusmill::hplt
