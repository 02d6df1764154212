#include "shard/selection.h"

#include <xxhash.h>

#include <cmath>

#include "support/random.h"
#include "support/utf8.h"

namespace corpusmill {
namespace {

std::vector<fs::path> source_paths(const Task& task) {
  std::vector<fs::path> paths;
  paths.reserve(task.sources.size());
  for (const Source& source : task.sources) paths.emplace_back(source.path);
  return paths;
}

double keep_probability(double quality, double sample_power) {
  return std::min(1.0, std::pow(std::max(quality + 0.2, 0.0), sample_power));
}

}  // namespace

ReadOptions read_options(const Json& settings) {
  const std::string unit = settings.at("input.text_unit");
  return {.text_field = settings.at("input.text_field"),
          .text_unit = unit == "line"    ? TextUnit::line
                       : unit == "block" ? TextUnit::block
                                         : TextUnit::file,
          .needs_quality = settings.at("shard.sample_power").get<double>() > 0};
}

Selection::Selection(Worker& worker, Pipeline& pipeline)
    : worker_(worker),
      reader_(
          source_paths(worker.task()),
          [&worker] {
            ReadOptions options = read_options(worker.task().settings);
            options.max_document_bytes = worker.option<size_t>("input.max_document_mb") << 20;
            options.max_bad_share = worker.option<double>("input.max_bad_percent") / 100;
            options.tolerated_bad_records = 10;
            return options;
          }(),
          pipeline),
      seed_(worker.setting<uint64_t>("seed")),
      sample_power_(worker.setting<double>("shard.sample_power")) {}

bool Selection::next(Batch& batch, std::vector<Candidate>& candidates) {
  if (!reader_.next(batch)) return false;
  candidates.clear();
  for (const Document& document : batch.documents()) {
    const std::string_view text = trim(document.text);
    const uint64_t hash = XXH3_64bits_withSeed(text.data(), text.size(), seed_);
    if (text.empty()) {
      ++empty_;
    } else if (sample_power_ > 0 && Random{hash}.uniform() >= keep_probability(document.quality, sample_power_)) {
      ++low_quality_;
    } else {
      candidates.push_back({text, hash});
    }
  }
  worker_.report_progress(reader_.progress());
  return true;
}

uint64_t Selection::report() const {
  const ReadTotals& totals = reader_.totals();
  worker_.add_count("records_read", totals.records);
  worker_.add_count("dropped_bad", totals.bad_records);
  worker_.add_count("dropped_empty", empty_);
  worker_.add_count("dropped_quality", low_quality_);
  worker_.add_count("replaced_characters", totals.replaced_characters);
  return totals.records - totals.bad_records - empty_ - low_quality_;
}

}  // namespace corpusmill
