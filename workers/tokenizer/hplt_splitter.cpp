#include "tokenizer/hplt_splitter.h"

namespace corpusmill::hplt {
namespace {

const CodePointSet& letters() {
  static const CodePointSet kLetters = CodePointSet::from_regex_class("Word") - CodePointSet::from_regex_class("Digit");
  return kLetters;
}

}  // namespace

Splitter::Splitter(const Variant& variant) : variant_(variant), form_(NormalForm::named("NFKC")), letters_(letters()) {}

std::string_view Splitter::normalize(std::string_view text) {
  text = form_.apply(text, composed_);
  return variant_.lowercase ? lowercase(text, lowered_) : text;
}

}  // namespace corpusmill::hplt
