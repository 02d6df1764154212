#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace corpusmill {

/// Minutes, rounded up, from any of Slurm's forms: M, M:S, H:M:S, D-H, D-H:M or D-H:M:S.
std::optional<uint64_t> parse_minutes(std::string_view text);
/// "04:00:00", "2-00:00:00"
std::string time_text(uint64_t minutes);

}  // namespace corpusmill
