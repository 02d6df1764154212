#pragma once

#include <span>

#include "base/error.h"
#include "corpus/read_options.h"

// What the fields of a record mean, in JSON and in tables alike.

namespace corpusmill {

constexpr std::string_view kSetNameField = "redpajama_set_name";
constexpr std::string_view kGithubSetName = "RedPajamaGithub";

/// `text`, `content` or `body`, or else the only one of `strings`. Throws rather than guess among several.
std::string infer_text_field(const std::vector<std::string>& strings, const fs::path& path);

/// The set name inside metadata that is stored as JSON text.
std::optional<std::string> set_name_in(std::string_view json);
std::string no_set_name(const ReadOptions& options);

/// From a record's `scores` (HPLT 1) or, failing that, its `doc_scores` (HPLT 2 and 3).
std::optional<double> quality_from(std::span<const double> scores, std::span<const double> doc_scores);
constexpr std::string_view kNoQuality = R"(no usable "scores" or "doc_scores", which --sample-power needs)";

}  // namespace corpusmill
