#include "formats/json_string.h"
#include "formats/zstd.h"
#include "shuffle/spill.h"
#include "stages/documents/selection.h"
#include "stages/shard/stages.h"

namespace corpusmill {
namespace {

using namespace std::string_view_literals;

/// Appends `{"id":0,"text":"..."}` and LF. Returns where in the line the text starts.
uint32_t append_record(const Candidate& candidate, bool with_id, Buffer<char>& out) {
  const size_t start = out.size();
  out.push_back('{');
  if (with_id) {
    out.append(R"("id":)"sv);
    const fmt::format_int number(candidate.number);
    out.append(candidate.document->id.empty() ? std::string_view(number.data(), number.size())
                                              : candidate.document->id);
    out.push_back(',');
  }
  out.append(R"("text":)"sv);
  const auto text_start = static_cast<uint32_t>(out.size() - start);
  if (candidate.has_sentences()) {
    char separator = '[';
    candidate.document->for_each_sentence([&](std::string_view sentence) {
      out.push_back(std::exchange(separator, ','));
      append_json_string(sentence, out);
    });
    out.push_back(']');
  } else {
    append_json_string(candidate.text, out);
  }
  out.append("}\n"sv);
  return text_start;
}

}  // namespace

void count_documents(Worker& worker, const CountDocuments& task) {
  Pipeline pipeline;
  Selection selection(worker, task.documents, pipeline);
  pipeline.run(worker.threads(), [&](unsigned) {
    for (Selected selected; selection.next(selected);) {
    }
  });
  const TaskCount count = selection.report();
  worker.write_manifest(task.count, count.manifest(), count.candidates);
}

void write_text_part(Worker& worker, const WriteTextPart& task) {
  AtomicFile file(task.text.path);
  Buffer<char> no_text;
  compress_frame("", no_text);
  file.write(no_text.bytes());
  Pipeline pipeline;
  Pipeline::Gate writing(pipeline);
  Selection selection(worker, task.documents, pipeline);
  pipeline.run(worker.threads(), [&](unsigned) {
    Buffer<char> lines;
    Buffer<char> frame;
    for (Selected selected; selection.next(selected); lines.clear()) {
      for (const Candidate& candidate : selected.candidates) append_record(candidate, task.documents.has_ids, lines);
      compress_frame(lines.bytes(), frame);
      // How many empty batches follow a subset's end depends on the threads.
      writing.pass(selected.batch.number(), [&] { file.write(lines.empty() ? "" : frame.bytes()); });
    }
  });
  const uint64_t documents = selection.report().candidates;
  worker.add_output(file.commit(), documents);
}

void write_spill(Worker& worker, const WriteSpill& task) {
  const bool dedup = task.documents.shuffling.drops_copies;
  const uint64_t seed = task.documents.seed;
  const uint64_t limit = pile_bytes_within(task.memory_mb);
  SpillWriter spill(task.spill.path);
  LinePile pile;
  uint64_t copies = 0;
  const auto flush = [&] {
    copies += pile.sort(dedup);
    spill.write_run(pile, worker.threads());
    pile.clear();
  };
  Pipeline pipeline;
  Pipeline::Gate piling(pipeline);
  Selection selection(worker, task.documents, pipeline, {.positions = true});
  pipeline.run(worker.threads(), [&](unsigned) {
    Buffer<char> lines;
    std::vector<LineHeader> headers;
    for (Selected selected; selection.next(selected); lines.clear(), headers.clear()) {
      for (const Candidate& candidate : selected.candidates) {
        const size_t start = lines.size();
        const uint32_t file = selection.place_of(selected, candidate).file;
        const uint64_t position = candidate.document->position;
        const uint32_t text_start = append_record(candidate, task.documents.has_ids, lines);
        // Copies meet if the text decides the key. If they are to stay, each needs a key of its own.
        Random random = dedup ? Random{seed, text_hash(candidate.text, seed)} : Random{seed, file, position};
        headers.push_back({random.next(), position, file, text_start, lines.size() - start});
      }
      piling.pass(selected.batch.number(), [&] {
        const char* line = lines.data();
        for (const LineHeader& header : headers) {
          pile.add(header, std::exchange(line, line + header.size));
          if (pile.bytes() >= limit) flush();
        }
      });
    }
  });
  flush();
  const uint64_t documents = selection.report().candidates - copies;
  worker.add_dropped(reason::kDuplicate, copies);
  worker.add_output(spill.commit(), documents);
}

}  // namespace corpusmill
