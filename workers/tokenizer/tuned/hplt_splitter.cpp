#include "tokenizer/tuned/hplt_splitter.h"

namespace corpusmill::hplt {
namespace {

const CodePointSet& letters() {
  static const CodePointSet kLetters = CodePointSet::from_regex_class("Word") - CodePointSet::from_regex_class("Digit");
  return kLetters;
}

}  // namespace

Splitter::Splitter(const Variant& variant) : variant_(variant), letters_(letters()) {}

}  // namespace corpusmill::hplt
