#include "formats/curated_part.h"
#include "stages/curate/document_keys.h"
#include "stages/curate/stages.h"
#include "stages/documents/selection.h"

namespace corpusmill {
namespace {

void check_filter_files(const Filters& filters) {
  for (const auto& [setting, files] : filters.files) check_unchanged(files);
}

void add_candidate(const Candidate& candidate, DocumentPlace place, bool needs_id, CuratedBlock& block) {
  const fmt::format_int number(candidate.number);
  Document kept{.text = candidate.text, .position = place.position(), .id = candidate.document->id};
  kept.file = place.file;
  if (needs_id && kept.id.empty()) kept.id = {number.data(), number.size()};
  if (candidate.has_sentences()) kept.sentences = candidate.document->sentences;
  block.add(kept);
}

}  // namespace

void curate(Worker& worker, const Curate& task) {
  check_filter_files(task.documents.filters);
  AtomicFile part(task.curated.path);
  std::optional<KeyWriter> key_writer;
  if (task.keys) key_writer.emplace(SortingRoom{task.keys.path, task.memory.bytes()});
  Pipeline pipeline;
  Pipeline::Gate writing(pipeline);
  Selection selection(worker, task.documents, pipeline, {.positions = true, .curates = true});
  pipeline.run(worker.threads(), [&](unsigned) {
    CuratedBlock block;
    DocumentKeys keys(task);
    std::optional<DocumentPlace> last;
    for (Selected selected; selection.next(selected);) {
      for (const Candidate& candidate : selected.candidates) {
        const DocumentPlace place = selection.place_of(selected, candidate);
        // Otherwise one would be dropped with the other.
        if (std::exchange(last, place) == place) {
          throw Error(Cause::error, "two documents of {} have one position", selected.batch.feed().path().string());
        }
        add_candidate(candidate, place, task.documents.has_ids, block);
        if (key_writer) keys.add(place, candidate.text);
      }
      const std::string_view bytes = block.seal();
      writing.pass(selected.batch.number(), [&] {
        part.write(bytes);
        if (key_writer) keys.write_to(*key_writer);
      });
    }
  });
  check_filter_files(task.documents.filters);
  worker.add_output(part.commit(), selection.report().candidates);
  if (key_writer) worker.add_output(key_writer->commit());
  if (task.unmet) worker.write_manifest(task.unmet, {{"complaints", selection.ledger().complaints()}});
}

void check_fields(Worker& worker, const CheckFields& task) {
  std::map<std::string, size_t> tasks_with;
  for (const RunFile& file : task.unmet) {
    for (const std::string& complaint : worker.read_manifest(file).at("complaints").get<std::vector<std::string>>()) {
      if (++tasks_with[complaint] == task.unmet.size()) throw Error(Cause::usage, "{}", complaint);
    }
  }
  worker.write_manifest(task.verdict, {{"complaints", Json::array()}});
}

}  // namespace corpusmill
