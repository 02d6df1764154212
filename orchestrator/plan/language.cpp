#include "plan/language.h"

#include <algorithm>

#include "base/strings.h"

namespace corpusmill {
namespace {

/// The two lists have spaces between their names.
bool is_among(std::string_view code, std::string_view languages, std::string_view scripts) {
  std::string plain = ascii_lowercase(code);
  std::ranges::replace_if(plain, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
  const std::vector<std::string> parts = split(plain, ' ');
  if (parts.size() > 1 && parts[1].size() == 4) return std::ranges::count(split(scripts, ' '), parts[1]) > 0;
  return !parts.empty() && std::ranges::count(split(languages, ' '), parts[0]) > 0;
}

}  // namespace

bool needs_segmentation(std::string_view code) {
  return is_korean(code) ||
         is_among(code,
                  "ja jp jpn japanese zh zho chi cmn yue wuu lzh chinese th tha thai my mya bur burmese myanmar km khm "
                  "khmer lo lao",
                  "jpan hira kana hani hans hant thai mymr khmr laoo");
}

bool is_korean(std::string_view code) { return is_among(code, "ko kor korean", "hang kore"); }

}  // namespace corpusmill
