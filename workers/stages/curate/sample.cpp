#include "corpus/corpus_reader.h"
#include "curation/examples.h"
#include "duplicates/clusters.h"
#include "stages/curate/document_keys.h"
#include "stages/curate/questions.h"

namespace corpusmill {
namespace {

/// What the filters made of the start of one piece.
struct SampledPiece {
  explicit SampledPiece(const Curate& task) : keys(task) {}

  uint64_t documents = 0;
  uint64_t text_bytes = 0;
  bool is_whole = true;
  std::map<std::string_view, std::vector<DropExample>> dropped;
  /// Only for deduplication. A document's position is its place in this list.
  std::vector<DropExample> kept;
  DocumentKeys keys;
};

void sample_piece(Rehearsal& run, FilterChain::Pass& pass, const Source& source, uint32_t number, uint64_t text_bytes,
                  SampledPiece& piece) {
  Pipeline pipeline;
  CorpusReader reader(std::vector{source}, run.reading, pipeline);
  Batch batch;
  const auto placed = [&](const Candidate& candidate, const Finding& finding) {
    DropExample example = example_of(candidate, finding);
    // Counting the lines before a piece of a large file would take longer than the sample.
    const auto index = batch.first_document() + static_cast<uint64_t>(candidate.document - batch.documents().data());
    example.place = source.begin == 0
                        ? batch.place(*candidate.document)
                        : fmt::format("{}: document {} after byte {}", source.path, index + 1, source.begin);
    return example;
  };
  while (piece.is_whole && reader.next(batch)) {
    std::vector<Candidate> candidates;
    for (const Document& document : batch.documents()) {
      piece.is_whole = piece.text_bytes < text_bytes;
      if (!piece.is_whole) break;
      candidates.push_back({document.text, &document});
      piece.text_bytes += document.text.size() + 1;
    }
    piece.documents += candidates.size();
    Rehearsal::judge(pass, candidates, [&](const Candidate& candidate, const Finding& finding) {
      std::vector<DropExample>& examples = piece.dropped[finding.reason->name];
      if (examples.size() < kExamplesPerReason) examples.push_back(placed(candidate, finding));
    });
    if (run.task.has_keys()) {
      for (const Candidate& candidate : candidates) {
        piece.keys.add({number, piece.kept.size()}, candidate.text);
        piece.kept.push_back(placed(candidate, {}));
      }
    }
    pass.run({FilterPhase::masking}, candidates);
  }
}

/// One from each piece in turn, so that they are not all of one file.
std::vector<DropExample> examples_for(std::string_view reason, std::deque<SampledPiece>& pieces) {
  std::vector<DropExample> examples;
  for (size_t round = 0; round < kExamplesPerReason; ++round) {
    for (SampledPiece& piece : pieces) {
      const std::vector<DropExample>& own = piece.dropped[reason];
      if (round < own.size() && examples.size() < kExamplesPerReason) examples.push_back(own[round]);
    }
  }
  return examples;
}

/// Runs the stages' own code, in a temporary folder.
void deduplicate_sample(std::deque<SampledPiece>& pieces, Sample& sample) {
  constexpr uint64_t kBytes = uint64_t{256} << 20;
  const fs::path folder = temporary_name(fs::temp_directory_path() / "corpusmill-preview");
  const std::unique_ptr<const fs::path, void (*)(const fs::path*)> removal(&folder, [](const fs::path* path) {
    std::error_code ignored;
    fs::remove_all(*path, ignored);
  });
  KeyWriter keys({folder / "keys", kBytes});
  for (SampledPiece& piece : pieces) piece.keys.write_to(keys);
  const WrittenFile links = match_keys({keys.commit().path}, 0, 1, {folder / "links", kBytes});
  RecordReader<DuplicateLink> list(join_clusters({links.path}, {folder / "duplicates", kBytes}).duplicates.path);

  const auto example_at = [&pieces](DocumentPlace place) { return pieces[place.file].kept[place.position()]; };
  std::array<SampledReason, 2> reasons;
  for (const bool is_near : {false, true}) {
    const Reason& reason = is_near ? reason::kNearDuplicate : reason::kDuplicate;
    reasons.at(is_near ? 1 : 0) = {std::string(reason.name), std::string(reason.words)};
  }
  for (uint64_t index = 0; index < list.size(); ++index) {
    const DuplicateLink link = list[index];
    SampledReason& reason = reasons.at(link.is_near);
    if (++reason.documents > kExamplesPerReason) continue;
    DropExample& example = reason.examples.emplace_back(example_at(link.document));
    example.reason = reason.name;
    example.detail = "it duplicates " + example_at(link.original).place;
  }
  sample.kept -= list.size();
  for (const SampledReason& reason : reasons) {
    if (reason.documents > 0) sample.reasons.push_back(reason);
  }
}

}  // namespace

Sample take_sample(const SampleQuestion& question) {
  Rehearsal run(question.steps);
  // A file's bad records are for its task to report.
  run.reading.max_bad_share = 1;
  double disk_bytes = 1;
  std::deque<SampledPiece> pieces;
  for (const Source& source : question.pieces) {
    disk_bytes += static_cast<double>(source.bytes());
    pieces.emplace_back(run.task);
  }
  std::vector<std::optional<FilterChain::Pass>> passes(question.threads);
  parallel_for(pieces.size(), question.threads, [&](size_t index, unsigned thread) {
    const Source& source = question.pieces[index];
    const double share = static_cast<double>(source.bytes()) / disk_bytes;
    if (!passes[thread]) passes[thread].emplace(run.filters);
    sample_piece(run, *passes[thread], source, static_cast<uint32_t>(index),
                 1 + static_cast<uint64_t>(share * static_cast<double>(question.text_bytes)), pieces[index]);
  });
  passes.clear();

  const FilterLedger& ledger = run.filters.ledger();
  Sample sample{.notes = ledger.notes(), .complaints = ledger.complaints()};
  for (const SampledPiece& piece : pieces) {
    sample.documents += piece.documents;
    sample.text_bytes += piece.text_bytes - piece.documents;
    sample.is_whole = sample.is_whole && piece.is_whole;
  }
  sample.kept = sample.documents;
  for (const FilterLedger::Tally& reason : ledger.reasons()) {
    sample.kept -= reason.amount;
    if (reason.amount > 0) {
      sample.reasons.push_back({reason.name, reason.words, reason.amount, examples_for(reason.name, pieces)});
    }
  }
  for (const FilterLedger::Tally& counter : ledger.counters()) {
    if (counter.amount > 0) sample.remarks.push_back({counter.name, counter.words, counter.amount});
  }
  if (run.task.has_keys()) deduplicate_sample(pieces, sample);
  return sample;
}

}  // namespace corpusmill
