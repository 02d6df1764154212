#include "stages/documents/selection.h"

#include <xxhash.h>

#include <bit>
#include <cmath>

#include "corpus/text_feed.h"
#include "shuffle/shuffled_lines.h"
#include "base/unicode/utf8.h"
#include "stages/documents/task_tokenizer.h"

namespace corpusmill {
namespace {

double keep_probability(double quality, double sample_power) {
  return std::min(1.0, std::pow(std::max(quality + 0.2, 0.0), sample_power));
}

CorpusReader reader_for(const Worker& worker, Pipeline& pipeline, uint64_t& copies) {
  const Task& task = worker.task();
  if (!task.sources.empty()) return {task.sources, read_options(task.settings, task.options), pipeline};
  ReadOptions options = kTextShardOptions;
  options.needs_ids = task.settings.value("ids", false);
  if (!task.settings.contains("shuffle.parts")) return {worker.inputs("text-"), options, pipeline};
  const ShuffleRange share{.part = task.id.index,
                           .parts = worker.setting<uint64_t>("shuffle.parts"),
                           .pile_bytes = pile_bytes_within(worker.option<uint64_t>("shuffle.memory_mb")),
                           .drops_copies = worker.setting<bool>("shuffle.dedup")};
  return {{{.name = "", .path = "the shuffled text", .size = ShuffledLines::kPositions}},
          options,
          pipeline,
          [&worker, &copies, share](const Source& source, const ReadOptions& settled) {
            return std::make_unique<TextFeed>(source.path,
                                              std::make_unique<ShuffledLines>(worker.inputs("spill-"), share, copies),
                                              kJsonLines, settled);
          }};
}

}  // namespace

Selection::Selection(Worker& worker, Pipeline& pipeline)
    : worker_(worker),
      settings_(worker.task().settings),
      seed_(settings_.value("seed", uint64_t{0})),
      sample_power_(settings_.value("shard.sample_power", 0.0)),
      trims_(settings_.value("text.trim", false)),
      keeps_empty_(settings_.value("text.keep_empty", true)),
      min_tokens_(settings_.value("jsonl.min_tokens", uint64_t{0})),
      tokenizer_(min_tokens_ > 0 ? load_task_tokenizer(worker) : nullptr),
      make_counter_(tokenizer_ ? task_encoders(worker, *tokenizer_) : nullptr),
      quota_(Quota::of(worker)),
      capping_(pipeline),
      reader_(reader_for(worker, pipeline, copies_)),
      has_enough_(quota_.kept == 0) {}

bool Selection::is_too_short(std::string_view text, Selected& selected) const {
  if (min_tokens_ == 0) return false;
  if (!selected.counter) selected.counter = make_counter_();
  selected.ids.clear();
  selected.counter->encode(text, selected.ids);
  return selected.ids.size() < min_tokens_;
}

void Selection::measure(const std::vector<Candidate>& candidates) {
  std::array<uint64_t, 33> lengths{};
  uint64_t bytes = 0;
  for (const Candidate& candidate : candidates) {
    ++lengths.at(static_cast<size_t>(std::bit_width(candidate.text.size())));
    bytes += candidate.text.size();
  }
  for (size_t bin = 0; bin < lengths.size(); ++bin) lengths_[bin] += lengths[bin];
  text_bytes_ += bytes;
  kept_ += candidates.size();
}

bool Selection::next(Selected& selected) {
  if (has_enough_ || !reader_.next(selected.batch)) return false;
  std::vector<Candidate>& candidates = selected.candidates;
  candidates.clear();
  uint64_t number = selected.batch.first_document();
  for (const Document& document : selected.batch.documents()) {
    if (number >= quota_.kept) break;
    const std::string_view text = trims_ ? trim(document.text) : document.text;
    const uint64_t hash = XXH3_64bits_withSeed(text.data(), text.size(), seed_);
    if (text.empty() && !keeps_empty_) {
      ++empty_;
    } else if (sample_power_ > 0 && Random{hash}.uniform() >= keep_probability(document.quality, sample_power_)) {
      ++low_quality_;
    } else if (is_too_short(text, selected)) {
      ++too_short_;
    } else {
      candidates.push_back({text, hash, quota_.first_number + number, &document});
    }
    ++number;
  }
  if (number >= quota_.kept) has_enough_ = true;
  if (quota_.cap) {
    capping_.pass(selected.batch.number(), [&] {
      over_cap_ += std::erase_if(candidates, [this](const Candidate&) { return !quota_.cap->keep_next(); });
    });
  }
  measure(candidates);
  worker_.report_progress(reader_.progress());
  return true;
}

TaskCount Selection::report() const {
  const ReadTotals totals = quota_.totals.value_or(reader_.totals());
  if (worker_.task().sources.empty()) {
    worker_.add_count("documents_read", totals.records + copies_);
    worker_.add_count("dropped_duplicate", copies_);
    return {totals, kept_};
  }
  for (const auto& [name, count] :
       Counts{{"records_read", totals.records},
              {"dropped_bad", totals.bad_records},
              {"dropped_empty", empty_ + totals.null_texts},
              {"dropped_github", totals.from_github},
              {"dropped_outside_subset", totals.documents - std::min(totals.documents, quota_.kept)},
              {"dropped_quality", low_quality_},
              {"dropped_too_short", too_short_},
              {"dropped_over_cap", over_cap_},
              {"text_bytes", text_bytes_},
              {"replaced_characters", totals.replaced_characters}}) {
    worker_.add_count(name, count);
  }
  std::vector<uint64_t> lengths(lengths_.begin(), lengths_.end());
  while (!lengths.empty() && lengths.back() == 0) lengths.pop_back();
  worker_.set_lengths(std::move(lengths));
  for (const std::string& field : reader_.inferred_fields()) worker_.add_count("tasks_with_text_in_" + field, 1);
  return {totals, kept_};
}

}  // namespace corpusmill
