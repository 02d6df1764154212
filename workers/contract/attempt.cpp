#include "contract/attempt.h"

namespace corpusmill {

std::optional<Attempt> Attempt::read(const fs::path& path) {
  const auto state = read_state(path);
  if (!state) return std::nullopt;
  try {
    Attempt attempt{.progress = state->value("progress", 0.0), .detail = state->value("detail", ""), .cause = {}};
    if (state->contains("cause")) attempt.cause = cause_named(state->value("cause", ""));
    return attempt;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

void Attempt::write(const fs::path& path) const noexcept {
  try {
    Json state = {{"progress", progress}, {"detail", detail}};
    if (cause) state["cause"] = name_of(*cause);
    write_state(path, std::move(state), /*durable=*/false);
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace corpusmill
