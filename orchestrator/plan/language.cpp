#include "plan/language.h"

#include <algorithm>

#include "base/strings.h"

namespace corpusmill {

bool needs_segmentation(std::string_view code) {
  const std::vector<std::string> languages = split(
      "ja jp jpn japanese zh zho chi cmn yue wuu lzh chinese th tha thai my mya bur burmese myanmar ko kor korean km "
      "khm khmer lo lao",
      ' ');
  const std::vector<std::string> scripts = split("jpan hira kana hani hans hant thai mymr hang kore khmr laoo", ' ');
  std::string plain = ascii_lowercase(code);
  std::ranges::replace_if(plain, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
  const std::vector<std::string> parts = split(plain, ' ');
  if (parts.size() > 1 && parts[1].size() == 4) return std::ranges::count(scripts, parts[1]) > 0;
  return !parts.empty() && std::ranges::count(languages, parts[0]) > 0;
}

}  // namespace corpusmill
