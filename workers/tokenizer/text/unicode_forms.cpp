#include "tokenizer/text/unicode_forms.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uniset.h>

#include <map>
#include <mutex>

#include "base/unicode/utf8.h"
#include "tokenizer/text/code_point_set.h"
#include "tokenizer/text/icu_status.h"
#include "tokenizer/text/text_edit.h"

namespace corpusmill {
namespace {

const icu::Normalizer2& icu_form(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* form =
      icu::Normalizer2::getInstance(nullptr, name.starts_with("NFK") ? "nfkc" : "nfc",
                                    name.ends_with('C') ? UNORM2_COMPOSE : UNORM2_DECOMPOSE, status);
  check_icu(status);
  return *form;
}

const icu::UnicodeSet& unicode_9() {
  static const icu::UnicodeSet kAssigned = [] {
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeSet assigned(u"[:age=9.0:]", status);
    check_icu(status);
    return *static_cast<icu::UnicodeSet*>(assigned.freeze());
  }();
  return kAssigned;
}

void normalize(const icu::Normalizer2& form, std::string_view text, std::string& out) {
  out.clear();
  icu::StringByteSink<std::string> sink(&out);
  UErrorCode status = U_ZERO_ERROR;
  form.normalizeUTF8(0, text, sink, nullptr, status);
  check_icu(status);
}

/// ICU orders marks by insertion, which takes quadratic time on a long run unless they are in order already.
std::string with_marks_in_order(const icu::Normalizer2& decomposed, std::string_view text) {
  std::vector<std::pair<uint8_t, char32_t>> characters;
  std::string parts;
  for_each_character(text, [&](char32_t /*code*/, std::string_view bytes) {
    normalize(decomposed, bytes, parts);
    for_each_character(parts, [&](char32_t code, std::string_view /*bytes*/) {
      characters.emplace_back(decomposed.getCombiningClass(static_cast<UChar32>(code)), code);
    });
  });
  const auto order = [](const auto& character) { return character.first; };
  for (auto start = characters.begin(); start != characters.end();) {
    const auto end = std::ranges::find(start, characters.end(), 0, order);
    std::ranges::stable_sort(start, end, {}, order);
    start = end == characters.end() ? end : end + 1;
  }
  std::string sorted;
  for (const auto& [unused, code] : characters) sorted += to_utf8(code);
  return sorted;
}

}  // namespace

struct NormalForm::Tables {
  icu::FilteredNormalizer2 decomposed;
  icu::FilteredNormalizer2 form;
  /// Characters that may change, join the one before, or be reordered.
  CodePointSet unstable;
};

NormalForm::NormalForm(std::string_view name)
    : tables_(
          new Tables{{icu_form(name.starts_with("NFK") ? "NFKD" : "NFD"), unicode_9()},
                     {icu_form(name), unicode_9()},
                     CodePointSet::from_icu(fmt::format("[[[:^{}_QC=Yes:][:^ccc=0:]]&[:age=9.0:]]", name).c_str())}) {}

NormalForm::~NormalForm() = default;

const NormalForm& NormalForm::named(std::string_view name) {
  static std::mutex mutex;
  static std::map<std::string_view, std::unique_ptr<NormalForm>> forms = [] {
    std::map<std::string_view, std::unique_ptr<NormalForm>> known;
    for (const std::string_view form : {"NFC", "NFD", "NFKC", "NFKD"}) known[form];
    return known;
  }();
  const std::scoped_lock lock(mutex);
  std::unique_ptr<NormalForm>& form = forms.at(name);
  if (!form) form.reset(new NormalForm(name));
  return *form;
}

std::string NormalForm::apply_plainly(std::string_view text) const {
  std::string out;
  normalize(tables_->form, text, out);
  return out;
}

std::string_view NormalForm::apply(std::string_view text, Buffer<char>& scratch) const {
  TextEdit edit(text, scratch);
  std::string normalized;
  const auto is_unstable = [&](size_t offset) { return tables_->unstable.contains(decode(&text[offset]).code); };
  for (size_t offset = skip_ascii(text, 0); offset < text.size();) {
    if (is_ascii(text[offset])) {
      offset = offset + 1 < text.size() && is_ascii(text[offset + 1]) ? skip_ascii(text, offset) : offset + 1;
    } else if (!is_unstable(offset)) {
      offset += decode(&text[offset]).size;
    } else {
      // Nothing reaches back past a stable character, so one of them and the unstable run after it stand alone.
      const size_t start = offset == 0 ? 0 : character_start(text, offset - 1);
      while (offset < text.size() && is_unstable(offset)) offset += decode(&text[offset]).size;
      const std::string_view segment = text.substr(start, offset - start);
      normalize(tables_->form, segment.size() > 64 ? with_marks_in_order(tables_->decomposed, segment) : segment,
                normalized);
      if (normalized != segment) edit.replace(start, offset, normalized);
    }
  }
  return edit.result();
}

std::string_view lowercase(std::string_view text, Buffer<char>& scratch) {
  scratch.clear();
  for (size_t offset = 0; offset < text.size();) {
    const size_t ascii_end = skip_ascii(text, offset);
    scratch.end_at(std::transform(text.data() + offset, text.data() + ascii_end, scratch.spare(ascii_end - offset),
                                  [](char byte) { return byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte; }));
    for (offset = ascii_end; offset < text.size() && !is_ascii(text[offset]);) {
      const auto [code, size] = decode(&text[offset]);
      // The dotted capital I is the one letter whose lower case is two characters.
      scratch.append(code == U'İ' ? "i\u0307" : to_utf8(static_cast<char32_t>(u_tolower(static_cast<UChar32>(code)))));
      offset += size;
    }
  }
  return scratch.bytes();
}

}  // namespace corpusmill
