#include "reporting/drop_text.h"

#include <fmt/ranges.h>

#include "base/strings.h"
#include "system/text.h"

namespace corpusmill {

std::string reasons_table(const std::vector<SampledReason>& reasons, uint64_t documents) {
  if (reasons.empty()) return "";
  size_t width = 0;
  for (const SampledReason& reason : reasons) width = std::max(width, reason.name.size());
  const size_t digits = std::max<size_t>(std::to_string(documents).size(), 7);
  std::string text = fmt::format("  {:>{}}   share  reason\n", "dropped", digits);
  for (const SampledReason& reason : reasons) {
    text += fmt::format("  {:>{}}  {:5.1f}%  {:<{}}  {}\n", reason.documents, digits,
                        100 * static_cast<double>(reason.documents) / static_cast<double>(documents), reason.name,
                        width, printable(reason.words));
  }
  return text;
}

std::string nearly_all_dropped(const std::vector<SampledReason>& reasons, uint64_t documents) {
  uint64_t dropped = 0;
  for (const SampledReason& reason : reasons) dropped += reason.documents;
  if (dropped == 0 || 20 * dropped < 19 * documents) return "";
  const SampledReason& main = *std::ranges::max_element(reasons, {}, &SampledReason::documents);
  return fmt::format("nearly everything: {} of {}. The commonest reason is {} ({} {})", dropped,
                     count_of(documents, "document"), main.name, main.documents, main.words);
}

std::string finding_text(const DropExample& example) {
  std::vector<std::string> parts;
  if (example.value.is_number() && example.threshold.is_number()) {
    const double value = example.value;
    const double threshold = example.threshold;
    // Rounding must not make the two look equal.
    const bool is_close = fmt::format("{:.4g}", value) == fmt::format("{:.4g}", threshold) || std::abs(value) >= 1e4;
    parts.push_back(fmt::format("its value is {:.{}g}, and the threshold is {}", value, is_close ? 12 : 4, threshold));
  }
  if (!example.detail.empty()) parts.push_back(example.detail);
  return fmt::format("{}", fmt::join(parts, "; "));
}

std::string name_text(const DropExample& example) {
  if (example.id.is_null()) return example.place;
  const std::string id = "id " + to_text(example.id);
  return example.place.empty() ? id : fmt::format("{} ({})", example.place, id);
}

std::string excerpt_line(const DropExample& example) {
  constexpr size_t kCharacters = 110;
  std::string line;
  size_t characters = 0;
  for (const char byte : example.text) {
    if ((byte & 0xC0) != 0x80 && ++characters > kCharacters) return printable(line + "...");
    line += byte == '\n' ? "\\n" : std::string(1, byte);
  }
  return printable(line);
}

}  // namespace corpusmill
