#include "stages/documents/selection.h"

#include <bit>

#include "corpus/text_feed.h"
#include "shuffle/shuffled_lines.h"

namespace corpusmill {

Selection::Selection(Worker& worker, const TaskDocuments& documents, Pipeline& pipeline, Wishes wishes)
    : worker_(worker),
      documents_(documents),
      wishes_(wishes),
      options_(documents.sources.empty() ? kTextShardOptions : read_options(documents.reading)),
      filters_(documents.filters, documents.seed, options_,
               [this] {
                 if (!encoding_) encoding_.emplace(worker_, documents_.encoding);
                 return encoding_->make_encoder;
               }),
      quota_(Quota::of(worker, documents)),
      numbering_(pipeline),
      capping_(pipeline),
      reader_(open_reader(pipeline)),
      has_enough_(quota_.kept == 0) {}

CorpusReader Selection::open_reader(Pipeline& pipeline) {
  options_.needs_ids = documents_.has_ids;
  options_.needs_positions = wishes_.positions;
  if (!documents_.sources.empty()) return {documents_.sources, options_, pipeline};
  if (documents_.spills.empty()) return {paths_of(documents_.text_parts), options_, pipeline};
  const ShuffleRange range{.part = worker_.task().id.index,
                           .parts = documents_.shuffling.parts,
                           .pile_bytes = pile_bytes_within(documents_.shuffling.memory_mb),
                           .drops_copies = documents_.shuffling.drops_copies};
  return {{{.name = "", .path = "the shuffled text", .size = ShuffledLines::kPositions}},
          options_,
          pipeline,
          [this, range](const Source& source, const ReadOptions& settled) {
            return std::make_unique<TextFeed>(
                source.path, std::make_unique<ShuffledLines>(paths_of(documents_.spills), range, copies_), kJsonLines,
                settled);
          }};
}

void Selection::give_numbers(Selected& selected) {
  std::vector<Candidate>& candidates = selected.candidates;
  uint64_t number = selected.batch.first_document();
  if (filters_.has(FilterPhase::records)) {
    numbering_.pass(selected.batch.number(), [&] { number = std::exchange(numbered_, numbered_ + candidates.size()); });
  }
  if (number + candidates.size() >= quota_.kept) {
    candidates.resize(quota_.kept - std::min(number, quota_.kept));
    has_enough_ = true;
  }
  for (Candidate& candidate : candidates) candidate.number = quota_.first_number + number++;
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
  if (!selected.filters) selected.filters.emplace(filters_);
  std::vector<Candidate>& candidates = selected.candidates;
  candidates.clear();
  for (const Document& document : selected.batch.documents()) candidates.push_back({document.text, &document});
  selected.filters->run({FilterPhase::records}, candidates);
  give_numbers(selected);
  selected.filters->run({FilterPhase::curation, FilterPhase::text,
                         wishes_.no_sampling ? FilterPhase::text : FilterPhase::sampling, FilterPhase::masking},
                        candidates);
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
  TaskCount found{reader_.totals(), {}, kept_};
  if (documents_.sources.empty()) {
    worker_.add_count(count::kDocumentsRead, found.read.records + copies_);
    worker_.add_dropped(reason::kDuplicate, copies_);
    return found;
  }
  for (const auto& [name, words, why, phase, documents] : filters_.ledger().reasons()) {
    if (phase != FilterPhase::records) continue;
    found.unselected[std::string(name)] = documents;
    found.read.documents -= documents;
  }
  if (quota_.totals) found = {quota_.totals->read, quota_.totals->unselected, kept_};

  const ReadTotals& totals = found.read;
  worker_.add_dropped(reason::kBad, totals.bad_records);
  worker_.add_dropped(reason::kEmpty, totals.null_texts);
  for (const auto& [name, words, why, phase, documents] : filters_.ledger().reasons()) {
    if (phase == FilterPhase::records) worker_.add_dropped(why, total_of(found.unselected, {name}));
  }
  worker_.add_dropped(reason::kOutsideSubset, totals.documents - std::min(totals.documents, quota_.kept));
  for (const auto& [name, words, why, phase, documents] : filters_.ledger().reasons()) {
    if (phase != FilterPhase::records) worker_.add_dropped(why, documents);
  }
  worker_.add_dropped(reason::kOverCap, over_cap_);
  for (const auto& counter : filters_.ledger().counters()) worker_.add_count({counter.name}, counter.amount);

  worker_.add_count(count::kRecordsRead, totals.records);
  worker_.add_count(count::kTextBytes, text_bytes_);
  worker_.add_count(count::kReplacedCharacters, totals.replaced_characters);
  std::vector<uint64_t> lengths(lengths_.begin(), lengths_.end());
  while (!lengths.empty() && lengths.back() == 0) lengths.pop_back();
  worker_.set_lengths(std::move(lengths));
  for (const std::string& field : reader_.inferred_fields()) {
    worker_.add_count({fmt::format("{}{}", count::kTasksWithTextIn, field)}, 1);
  }
  return found;
}

}  // namespace corpusmill
