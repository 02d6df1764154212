#include "curation/urls/address.h"

#include <unicode/bytestream.h>
#include <unicode/idna.h>

#include <memory>

#include "base/unicode/utf8.h"
#include "corpus/scanning.h"

namespace corpusmill {
namespace {

/// As browsers make `xn--bcher-kva.de` of `Bücher.de`. A name that breaks the rules stays as it is.
void spell_in_ascii(std::string& host) {
  static const std::unique_ptr<const icu::IDNA> kRules = [] {
    UErrorCode status = U_ZERO_ERROR;
    return std::unique_ptr<const icu::IDNA>(icu::IDNA::createUTS46Instance(UIDNA_NONTRANSITIONAL_TO_ASCII, status));
  }();
  constexpr size_t kLongestName = 1024;
  if (!kRules || host.size() > kLongestName) return;
  std::string ascii;
  icu::StringByteSink<std::string> sink(&ascii);
  icu::IDNAInfo info;
  UErrorCode status = U_ZERO_ERROR;
  kRules->nameToASCII_UTF8(host, sink, info, status);
  if (U_SUCCESS(status) != 0 && std::ranges::all_of(ascii, is_ascii)) host = std::move(ascii);
}

}  // namespace

std::string_view without_scheme(std::string_view url) {
  const size_t slash = find_any(url, 0, '/', '?', '#');
  const bool has_scheme = url.substr(slash).starts_with("//") && (slash == 0 || url[slash - 1] == ':');
  return has_scheme ? url.substr(slash + 2) : url;
}

bool is_numeric_host(std::string_view host) {
  return host.starts_with('[') || host.find_first_not_of("0123456789.") == std::string_view::npos;
}

void Address::assign(std::string_view url) {
  url = without_scheme(without_margins(url));
  std::string_view host = url.substr(0, find_any(url, 0, '/', '?', '#'));
  const std::string_view rest = url.substr(host.size());
  host.remove_prefix(host.rfind('@') + 1);
  host = host.substr(0, host.find(':', host.starts_with('[') ? host.find(']') : 0));
  text_.assign(host);
  for (char& letter : text_) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
  if (!std::ranges::all_of(text_, is_ascii)) spell_in_ascii(text_);
  if (text_.ends_with('.')) text_.pop_back();
  host_size_ = text_.size();
  if (!rest.starts_with('/')) text_ += '/';
  text_ += rest;
}

}  // namespace corpusmill
