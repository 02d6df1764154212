#include "tokenizer/text/code_point_set.h"

#include <oniguruma.h>
#include <unicode/uniset.h>

#include <bit>
#include <cstring>

#include "base/error.h"

namespace corpusmill {

CodePointSet CodePointSet::from_icu(const char* pattern) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeSet ranges(icu::UnicodeString::fromUTF8(pattern), status);
  if (U_FAILURE(status) != 0) throw Error(Cause::error, "ICU has no set {}: {}", pattern, u_errorName(status));
  CodePointSet set;
  for (int32_t range = 0; range < ranges.getRangeCount(); ++range) {
    set.add_range(static_cast<char32_t>(ranges.getRangeStart(range)), static_cast<char32_t>(ranges.getRangeEnd(range)));
  }
  return set;
}

CodePointSet CodePointSet::from_regex_class(const char* name) {
  auto* const utf8 = ONIG_ENCODING_UTF8;
  auto* start = reinterpret_cast<OnigUChar*>(const_cast<char*>(name));
  const int type = utf8->property_name_to_ctype(utf8, start, start + std::strlen(name));
  OnigCodePoint single_byte_limit = 0;
  const OnigCodePoint* table = nullptr;
  if (type < 0 || utf8->get_ctype_code_range(static_cast<OnigCtype>(type), &single_byte_limit, &table) != 0) {
    throw Error(Cause::error, "Oniguruma has no class {}", name);
  }
  CodePointSet set;
  for (size_t range = 0; range < table[0]; ++range) set.add_range(table[1 + 2 * range], table[2 + 2 * range]);
  return set;
}

CodePointSet CodePointSet::operator-(const CodePointSet& other) const {
  CodePointSet rest = *this;
  for (size_t word = 0; word < words_.size(); ++word) rest.words_[word] &= ~other.words_[word];
  return rest;
}

std::vector<char32_t> CodePointSet::edges() const {
  std::vector<char32_t> found;
  for (size_t word = 0; word < words_.size(); ++word) {
    const uint64_t before = words_[word] << 1 | (word > 0 ? words_[word - 1] >> 63 : 0);
    for (uint64_t changes = words_[word] ^ before; changes != 0; changes &= changes - 1) {
      found.push_back(static_cast<char32_t>(64 * word + static_cast<size_t>(std::countr_zero(changes))));
    }
  }
  return found;
}

void CodePointSet::add_range(char32_t first, char32_t last) {
  for (char32_t code = first; code <= last; ++code) words_[code / 64] |= uint64_t{1} << (code % 64);
}

}  // namespace corpusmill
