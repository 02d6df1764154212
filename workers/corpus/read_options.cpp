#include "corpus/read_options.h"

namespace corpusmill {

ReadOptions read_options(Json settings, const Json& options) {
  settings.update(options);
  const std::string unit = settings.at("input.text_unit");
  return {.text_field = settings.at("input.text_field"),
          .text_unit = unit == "line"    ? TextUnit::line
                       : unit == "block" ? TextUnit::block
                                         : TextUnit::file,
          .needs_quality = settings.value("shard.sample_power", 0.0) > 0,
          .needs_ids = settings.value("ids", false),
          .needs_positions = settings.contains("file_numbers"),
          .github_field = settings.value("github_field", ""),
          .rows_per_batch = settings.at("input.batch_size"),
          .max_document_bytes = settings.at("input.max_document_mb").get<size_t>() << 20,
          .max_bad_share = settings.at("input.max_bad_percent").get<double>() / 100,
          .tolerated_bad_records = 10};
}

}  // namespace corpusmill
