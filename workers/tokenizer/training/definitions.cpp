#include "tokenizer/training/definitions.h"

namespace corpusmill {
namespace {

std::string with_tokens(OrderedJson definition, const std::vector<std::string>& special_tokens,
                        const std::vector<std::string>& tokens) {
  OrderedJson& added = definition["added_tokens"];
  for (const std::string& token : special_tokens) {
    added.push_back({{"id", added.size()},
                     {"content", token},
                     {"single_word", false},
                     {"lstrip", false},
                     {"rstrip", false},
                     {"normalized", false},
                     {"special", true}});
  }
  // Appending skips the ordered map's search for each key, which would be quadratic.
  auto& vocab = definition["model"]["vocab"].get_ref<OrderedJson::object_t&>();
  vocab.reserve(tokens.size());
  for (const std::string& token : tokens) vocab.emplace_back(token, vocab.size());
  return definition.dump(2) + "\n";
}

}  // namespace

std::string word_piece_definition(const hplt::Variant& variant, const LearnedVocabulary& learned) {
  return with_tokens(hplt::skeleton(variant), hplt::special_tokens(), learned.tokens);
}

std::vector<std::string> byte_level_special_tokens() {
  std::vector<std::string> tokens = hplt::special_tokens();
  tokens.resize(5);
  return tokens;
}

std::string byte_level_definition(bool lowercase, const LearnedVocabulary& learned) {
  // Only the template is HPLT's.
  OrderedJson definition = hplt::skeleton({});
  definition["normalizer"] = lowercase ? OrderedJson::object({{"type", "Lowercase"}}) : OrderedJson();
  definition["pre_tokenizer"] = definition["decoder"] = {
      {"type", "ByteLevel"}, {"add_prefix_space", false}, {"trim_offsets", true}, {"use_regex", true}};
  OrderedJson merges = OrderedJson::array();
  for (const auto& [left, right] : learned.merges) {
    merges.push_back(OrderedJson::array({learned.tokens[left], learned.tokens[right]}));
  }
  definition["model"] = {{"type", "BPE"}, {"vocab", OrderedJson::object()}, {"merges", std::move(merges)}};
  return with_tokens(std::move(definition), byte_level_special_tokens(), learned.tokens);
}

}  // namespace corpusmill
