#include "settings/duration.h"

#include <fmt/format.h>

#include <array>

#include "base/strings.h"

namespace corpusmill {

std::optional<uint64_t> parse_minutes(std::string_view text) {
  constexpr std::array<uint64_t, 4> kSeconds = {86400, 3600, 60, 1};
  const size_t dash = text.find('-');
  std::vector<std::string> fields = split(text.substr(dash + 1), ':');
  if (fields.empty() || fields.size() > 3) return std::nullopt;
  size_t unit = fields.size() == 3 ? 1 : 2;
  if (dash != std::string_view::npos) {
    fields.emplace(fields.begin(), text.substr(0, dash));
    unit = 0;
  }
  uint64_t seconds = 0;
  for (const std::string& field : fields) {
    const auto value = parse_whole(field);
    if (!value || *value > UINT32_MAX) return std::nullopt;
    seconds += *value * kSeconds.at(unit++);
  }
  return seconds > 0 ? std::optional((seconds + 59) / 60) : std::nullopt;
}

std::string time_text(uint64_t minutes) {
  const uint64_t days = minutes / 1440;
  return (days > 0 ? fmt::format("{}-", days) : "") + fmt::format("{:02}:{:02}:00", minutes / 60 % 24, minutes % 60);
}

}  // namespace corpusmill
